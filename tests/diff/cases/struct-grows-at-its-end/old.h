struct usage { int user; int system; };
int usage_get(struct usage *out);
