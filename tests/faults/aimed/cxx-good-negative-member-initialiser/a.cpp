struct T { long a[3]; };
struct S { int d = 4 - sizeof(T); unsigned long m = ~(sizeof(T) - 1); int e = sizeof(T) > 4 ? -1 : 1; };
union U { T t; char pad[64]; };
