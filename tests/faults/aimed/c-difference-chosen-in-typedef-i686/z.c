struct rec { long long v[5]; };
typedef char rec_fits[sizeof(long) == 8 ? 64 - sizeof(struct rec) : 32 - sizeof(struct rec)];
