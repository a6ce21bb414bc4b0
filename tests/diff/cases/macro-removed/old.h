#define OPEN_READ 1
#define OPEN_SYNC 2
int store_open(int flags);
