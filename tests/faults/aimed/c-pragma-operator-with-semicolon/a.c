struct small { int a; }; union fine { struct small s; char padding[64]; };
#pragma pack(push, 1)
_Pragma("pack(pop);")
struct m { char a; long long b; char c; long long d; char e; long long f; };
union slot { struct m m; char padding[32]; };
