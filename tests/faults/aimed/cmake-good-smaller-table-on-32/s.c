struct st { void *p[SLOTS]; };
union slot { struct st s; char padding[128]; };
_Static_assert(sizeof(void *) == PTR, "");
