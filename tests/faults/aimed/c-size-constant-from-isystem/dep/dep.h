struct dep_ctx { char b[100]; };
enum { DEP_CTX_SIZE = sizeof(struct dep_ctx) };
