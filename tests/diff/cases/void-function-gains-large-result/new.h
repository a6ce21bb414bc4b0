struct totals { long values[8]; };
struct totals cache_flush(int cache);
