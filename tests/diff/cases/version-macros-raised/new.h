#define STORE_MAJOR 1
#define STORE_MINOR 3
#define STORE_VERSION_NUMBER 10300
int store_open(int flags);
