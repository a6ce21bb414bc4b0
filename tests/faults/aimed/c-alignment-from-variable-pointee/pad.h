#ifdef TRACE
struct line { _Alignas(64) char c; };
#else
struct line { char c; };
#endif
extern struct line *current;
struct payload { char tag; char data[8] __attribute__((aligned(__alignof__(*current)))); };
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
