struct item { int id; };
struct list { struct item *items; int count; };
int list_get(struct list **out);
