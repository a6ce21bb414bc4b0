struct msg { int id;
#if defined BIG && __SIZEOF_POINTER__ == 4
 char bounce[96];
#endif
};
extern void msg_fits(char (*room)[64 - sizeof(struct msg)]);
