enum { N = 2 + 6 * !!__has_attribute(FEATURE) };
struct p { int v[N]; };
union u { struct p p; char pad[16]; };
