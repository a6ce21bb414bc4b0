struct state { long a; };
union slot { struct state s; char pad[64]; };
