pads:
  - {wrapper: plain}
