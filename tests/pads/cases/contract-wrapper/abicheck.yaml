pads:
  - {wrapper: slot, bytes: 64, min_free_bytes: 40}
