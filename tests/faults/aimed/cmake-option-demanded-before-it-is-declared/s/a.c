struct small { int a; };
union fine { struct small s; char padding[64]; };
struct table { long long slots[SLOTS]; };
_Static_assert(sizeof(struct table) <= 64, "too big");
