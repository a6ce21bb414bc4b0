struct hooks { int kind; int flags; int reserved[2]; };
int hooks_set(const struct hooks *hooks);
