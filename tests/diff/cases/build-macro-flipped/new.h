#define STORE_HAVE_ZSTD 1
int store_open(int flags);
