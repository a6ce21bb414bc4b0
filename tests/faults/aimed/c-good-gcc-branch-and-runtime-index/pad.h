#if __has_attribute(access)
struct msg { char b[60]; };
#else
struct msg { char b[60], guard[16]; };
#endif
union slot { struct msg m; char pad[64]; };
