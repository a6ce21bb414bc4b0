#ifdef _Pragma
#define PACK_BEGIN _Pragma("pack(push, 1)")
#define PACK_END _Pragma("pack(pop)")
#define HAVE_WIRE 1
#endif
#ifdef HAVE_WIRE
PACK_BEGIN
struct wire { char k; long long v[8]; };
PACK_END
_Static_assert(sizeof(struct wire) <= 64, "");
#endif
int z;
