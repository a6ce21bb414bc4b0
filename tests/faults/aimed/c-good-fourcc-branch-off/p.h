#define FMT 'GRAY'
#if FMT == 'GRAY'
struct px { char c; };
#else
struct px { double c[4]; };
#endif
union pixel { struct px p; char padding[16]; };
