typedef void (*visit_fn)(int item, void *context);
int tree_walk(visit_fn visit, void *context);
