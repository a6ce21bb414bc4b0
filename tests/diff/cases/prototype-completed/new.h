int cache_flush(void);
