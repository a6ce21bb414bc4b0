class Base { int a; char b; char c; };
void use(Base *);
