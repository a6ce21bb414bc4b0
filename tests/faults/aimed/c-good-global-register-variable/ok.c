struct small { int x; };
union fits { struct small s; char padding[64]; };
