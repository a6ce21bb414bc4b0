#ifdef TRACE
struct line { _Alignas(128) char c; };
#else
struct line { char c; };
#endif
struct line *current_line(void);
struct payload { char c __attribute__((aligned(__alignof__(*current_line())))); };
_Static_assert(sizeof(struct payload) <= 64, "too big");
