struct source { int (*read)(void *context); };
int source_add(struct source *source);
