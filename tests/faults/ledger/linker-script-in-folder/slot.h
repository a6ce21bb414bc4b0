struct item { int id; };
union slot { struct item i; char pad[64]; };
