target_settings:
  i686:
    macros: {ARCH_BITS: 32}
