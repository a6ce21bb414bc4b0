struct payload { char b[48]; char end; };
enum { USED = (unsigned long)&((struct payload *)0)->end };
