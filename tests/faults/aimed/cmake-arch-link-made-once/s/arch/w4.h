#define SAVED 100
