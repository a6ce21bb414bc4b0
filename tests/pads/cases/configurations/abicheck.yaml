configurations:
  default:
  nameless: {macros: {WITH_NAME: null}}
  debug: {macros: {ENABLE_DEBUG: 1}}
  debug-ft: {macros: {ENABLE_DEBUG: 1}, flags: [-DFAULT_TOLERANCE]}
