struct limits { int files; int _spare[3]; int threads; };
int limits_set(const struct limits *limits);
