#define SLOTS 8
