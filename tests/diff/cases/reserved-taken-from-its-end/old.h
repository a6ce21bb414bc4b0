struct limits { int files; int _spare[4]; };
int limits_set(const struct limits *limits);
