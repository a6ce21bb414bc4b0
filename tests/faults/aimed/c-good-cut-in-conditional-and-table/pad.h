struct msg { long b[4]; };
union slot { struct msg m; char pad[64]; };
