#define STORE_MAJOR 1
#define STORE_MINOR 2
#define STORE_VERSION_NUMBER 10200
int store_open(int flags);
