struct msg { long long v[6]; };
#if __SIZEOF_POINTER__ == 8
#define LIM 64
#else
#define LIM 32
#endif
template <class> inline void well_formed() {}
#define FITS(T) well_formed<char[LIM - sizeof(T)]>()
