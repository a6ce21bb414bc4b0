struct small { int a; }; union fine { struct small s; char padding[64]; };

#if __STDC_VERSION__ >= 202311L
struct m { char b[8]; };
#else
struct m { char b[40]; };
#endif
union slot { struct m m; char padding[32]; };
