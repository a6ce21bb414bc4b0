struct extent { int height, width; };
int extent_set(const struct extent *extent);
