#define FORMAT 'RGBA'
struct rec { char name[LEN]; };
#if FORMAT == 'RGBA'
union slot { struct rec r; char padding[32]; };
#else
#error "unknown pixel format"
#endif
