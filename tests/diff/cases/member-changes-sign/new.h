struct quota { unsigned files; };
int quota_set(const struct quota *quota);
