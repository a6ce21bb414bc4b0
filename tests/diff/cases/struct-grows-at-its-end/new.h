struct usage { int user; int system; int idle; };
int usage_get(struct usage *out);
