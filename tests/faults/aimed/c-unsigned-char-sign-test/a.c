#if '\0' - 1 > 0
struct msg { short text[40]; };
union slot { struct msg m; char pad[64]; };
#else
struct msg { char text[40]; };
#endif
