struct hdr { char n[12]; };
enum { DIFF_BYTES = sizeof(4 - (int)sizeof(struct hdr)) };
static inline int f(const char *p) { return (int)sizeof p[-(int)sizeof(struct hdr)] + p[4 - (int)sizeof(struct hdr)]; }
