struct base { int a; };
struct payload { struct base; long id; };
union slot { struct payload p; char padding[64]; };
