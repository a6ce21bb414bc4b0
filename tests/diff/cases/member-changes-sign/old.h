struct quota { int files; };
int quota_set(const struct quota *quota);
