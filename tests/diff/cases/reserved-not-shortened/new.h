struct limits { int files; int threads; int reserved[4]; };
int limits_set(const struct limits *limits);
