struct obj { char b[48];
#ifdef __SANITIZE_ADDRESS__
char redzone[32];
#endif
};
union slot { struct obj o; char pad[64]; };
