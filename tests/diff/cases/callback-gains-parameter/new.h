typedef void (*visit_fn)(int item, int depth, void *context);
int tree_walk(visit_fn visit, void *context);
