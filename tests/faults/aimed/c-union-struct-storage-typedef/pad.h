typedef unsigned long long word_t;
typedef word_t line_t[8], half_t[4];
typedef line_t cache_line_t;
typedef struct ring { _Atomic long long v[DEPTH]; } ring_t, *ring_p;
typedef union { ring_t r; cache_line_t raw; } padded_ring;
