struct totals { long values[8]; };
void cache_flush(int cache);
