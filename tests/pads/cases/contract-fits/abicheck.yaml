pads:
  - {type: state, fits: handle_t, header: [public.h, private.h]}
