struct range { int length; int start; };
int range_set(const struct range *range);
