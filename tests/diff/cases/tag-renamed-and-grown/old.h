struct options { int level; };
int pack(const struct options *options);
