template <unsigned long N> inline void require_fits() { typedef char fits[N <= 64 ? 1 : -1]; (void)(fits *)0; }
