target_settings:
  armhf: {sysroot: newer}
