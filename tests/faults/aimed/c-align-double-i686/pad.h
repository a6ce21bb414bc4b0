struct s { int a; double b; int c; double d; };
union slot { struct s v; char pad[sizeof(void *) == 4 ? 24 : 32]; };
