struct small { int a; };
union fine { struct small s; char padding[64]; };
union more0 { struct small s; char padding[64]; };
union more1 { struct small s; char padding[64]; };
union more2 { struct small s; char padding[64]; };
union more3 { struct small s; char padding[64]; };
