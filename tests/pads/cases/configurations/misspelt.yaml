configurations:
  debug: {macros: {ENABLE_DEBGU: 1}}
