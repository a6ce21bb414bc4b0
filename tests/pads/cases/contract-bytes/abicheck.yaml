pads:
  - {type: message, bytes: 32, header: types.h}
