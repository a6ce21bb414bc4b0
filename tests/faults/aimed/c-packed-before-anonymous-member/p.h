#define PACKED __attribute__((packed))
struct st { char tag; PACKED union { long long id; double v; }; char name[20]; };
#ifdef USE
union slot { struct st s; char padding[32]; };
#endif
