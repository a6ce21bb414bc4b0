struct st { char b[60];
#if defined BIG && __has_attribute(access)
char bounds[16];
#endif
};
union slot { struct st s; char pad[64]; };
