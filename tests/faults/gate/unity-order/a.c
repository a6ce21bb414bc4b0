#define BIG
