#ifdef WIDE
typedef long word_t;
#else
typedef short word_t;
#endif
