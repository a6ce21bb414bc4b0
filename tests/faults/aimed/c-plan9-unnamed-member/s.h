typedef struct base base_t;
struct st { base_t; int x; };
union slot { struct st s; char pad[64]; };
