#define STORE_ENABLE_LOG 1
int store_open(int flags);
