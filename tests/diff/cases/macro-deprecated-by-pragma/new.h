#define OPEN_SYNC _Pragma("GCC warning \"'OPEN_SYNC' is deprecated\"") 0x10000
int store_open(int flags);
