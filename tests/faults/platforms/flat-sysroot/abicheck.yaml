target_settings:
  x86_64: {sysroot: root}
  i686: {sysroot: root}
