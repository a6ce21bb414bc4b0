/* The stated limits on input. docs/guide.md lists them for users. */
#pragma once

enum {
    LIMIT_CONTRACT_BYTES = 16 << 20,
    LIMIT_SOURCE_BYTES = 256 << 20,
    LIMIT_JSON_BYTES = 1 << 30,
    LIMIT_YAML_DEPTH = 32,
    LIMIT_TYPE_DEPTH = 1000,
    LIMIT_TYPES = 20 * 1000 * 1000,
    LIMIT_PARSE_SECONDS = 60,
    LIMIT_PARSE_WAIT_SECONDS = 8,
    LIMIT_PARSE_GIB = 2,
    LIMIT_MACRO_TOKENS = 1 << 24, /* that one use of a macro makes, in all of its steps */
    LIMIT_REPLAY_STEPS = 1 << 28, /* the same for a unit, where an include counts as several */
    LIMIT_MACRO_DEPTH = 1000,     /* of macro calls within arguments */
    LIMIT_NESTING = 200,          /* of includes, and of brackets in an #if */
    LIMIT_PACKAGE_GIB = 16,
    LIMIT_PACKAGE_ENTRIES = 1000 * 1000,
    LIMIT_RESPONSE_DEPTH = 16,
    LIMIT_RESPONSE_FILES = 2000,
    LIMIT_CACHE_MIB = 512,
};
