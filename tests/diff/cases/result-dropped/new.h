void cache_flush(int cache);
