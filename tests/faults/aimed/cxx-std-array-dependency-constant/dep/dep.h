namespace dep { struct ctx { char b[100]; }; constexpr int ctx_bytes = sizeof(ctx); }
