#ifdef WIDE
typedef long long idx_t;
#else
typedef int idx_t;
#endif
struct narrow { char b[16]; }; 
struct wide { char b[96]; };
struct payload { char b[__builtin_choose_expr(__builtin_types_compatible_p(idx_t, int), sizeof(struct narrow), sizeof(struct wide))]; };
union slot { struct payload p; char reserved[64]; };
