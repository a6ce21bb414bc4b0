struct source { long long (*read)(void *context); };
int source_add(struct source *source);
