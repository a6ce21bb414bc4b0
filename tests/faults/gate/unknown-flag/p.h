struct p { int a[12];
#ifdef __SANITIZE_ADDRESS__
 int b[8];
#endif
};
union w { struct p p; char pad[64]; };
