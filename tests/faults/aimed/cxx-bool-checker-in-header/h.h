template <bool B> inline void ct_assert() { char holds[B ? 1 : -1]; (void)holds; }
