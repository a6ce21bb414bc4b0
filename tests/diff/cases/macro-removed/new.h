#define OPEN_READ 1
int store_open(int flags);
