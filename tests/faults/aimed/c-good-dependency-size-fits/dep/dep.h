struct dep_ctx { char b[100]; };
enum { DEP_CTX_BYTES = sizeof(struct dep_ctx) };
