struct msg { long long v[6]; };
#if __SIZEOF_POINTER__ == 8
#define LIM 64
#else
#define LIM 32
#endif
#define FITS(T) extern char (*(*fits_check)(void))[LIM - sizeof(T)]
