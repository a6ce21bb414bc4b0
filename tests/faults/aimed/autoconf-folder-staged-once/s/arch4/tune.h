#define SLOTS 20
