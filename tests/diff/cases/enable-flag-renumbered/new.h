#define STORE_ENABLE_LOG 4
int store_open(int flags);
