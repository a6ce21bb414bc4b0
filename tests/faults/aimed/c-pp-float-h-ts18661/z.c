#define __STDC_WANT_IEC_60559_TYPES_EXT__ 1
#include <float.h>
#ifdef FLT128_MANT_DIG
#define LIMBS 4
#else
#define LIMBS 2
#endif
struct state { unsigned acc[6][LIMBS]; };
union slot { struct state s; char pad[64]; };
