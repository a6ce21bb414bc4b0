#define STORE_HAVE_ZSTD 0
int store_open(int flags);
