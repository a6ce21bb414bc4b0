struct msg { int v[20]; };
void use(char *);
