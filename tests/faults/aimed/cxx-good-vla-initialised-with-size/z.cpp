struct S { char b[40]; };
union U { S s; char pad[64]; };
void send(char *);
void f(unsigned n) { char buf[n + sizeof(S)] = {0}; send(buf); }
