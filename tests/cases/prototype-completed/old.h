int cache_flush();
