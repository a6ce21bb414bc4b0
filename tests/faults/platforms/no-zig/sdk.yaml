target_settings:
  x86_64-windows: {sysroot: sdk}
  x86_64-macos: {sysroot: sdk}
