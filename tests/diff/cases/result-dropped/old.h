int cache_flush(int cache);
