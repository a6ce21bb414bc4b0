struct ok_s { int a; };
union ok_u { struct ok_s s; char padding[64]; };
