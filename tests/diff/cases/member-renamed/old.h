struct range { int len; int start; };
int range_set(const struct range *range);
