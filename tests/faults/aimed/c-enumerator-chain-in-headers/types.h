struct payload { char b[48]; };
struct meta { enum { BODY = sizeof(struct payload) } kind; };
