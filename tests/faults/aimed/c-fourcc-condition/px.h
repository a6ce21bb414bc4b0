#if defined(PIXFMT) && PIXFMT == 'RGBA'
struct px { double c[4]; };
union pixel { struct px p; char padding[16]; };
#endif
int px_init(void);
