targets: [x86_64-pc-windows-msvc]
target_settings:
  x86_64-pc-windows-msvc: {freestanding: true}
