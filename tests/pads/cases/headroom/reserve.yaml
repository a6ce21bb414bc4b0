min_free_bytes: 20
