struct item { int id; int weight; };
struct list { struct item *items; int count; };
int list_get(struct list **out);
