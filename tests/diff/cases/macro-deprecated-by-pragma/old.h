#define OPEN_SYNC 0x10000
int store_open(int flags);
