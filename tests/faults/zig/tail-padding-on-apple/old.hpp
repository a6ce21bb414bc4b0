class Base { int a; char b; };
void use(Base *);
