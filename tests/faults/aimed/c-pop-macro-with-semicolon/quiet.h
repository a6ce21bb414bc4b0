#pragma push_macro("WITH_STATS");
#undef WITH_STATS
int fast_path(void);
#pragma pop_macro("WITH_STATS");
