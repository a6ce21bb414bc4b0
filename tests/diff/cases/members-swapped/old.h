struct extent { int width, height; };
int extent_set(const struct extent *extent);
