struct hooks { int kind; int flags; union { void *context; int reserved[2]; }; };
int hooks_set(const struct hooks *hooks);
