#define ENABLE_DEBUG 0
#define WITH_NAME 1
