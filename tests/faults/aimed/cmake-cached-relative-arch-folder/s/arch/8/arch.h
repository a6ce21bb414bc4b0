#define SAVED 32
