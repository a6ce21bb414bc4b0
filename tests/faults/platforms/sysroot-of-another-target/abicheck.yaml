target_settings:
  aarch64: {sysroot: /usr/aarch64-linux-gnu}
  s390x: {sysroot: /usr/aarch64-linux-gnu}
  aarch64-macos: {sysroot: /usr/aarch64-linux-gnu}
  x86_64-musl: {sysroot: /}
  i686-musl: {sysroot: wide}
