struct options2 { int level; int window; };
int pack(const struct options2 *options);
