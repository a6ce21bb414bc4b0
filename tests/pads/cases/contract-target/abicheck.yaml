targets: [rv32]
target_settings:
  riscv32-unknown-elf: {names: [rv32], freestanding: true}
