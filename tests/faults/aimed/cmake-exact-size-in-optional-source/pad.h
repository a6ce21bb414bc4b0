struct hdr { int id, len;
#ifdef WITH_ZIP
long raw_len;
#else
long long unused;
#endif
};
_Static_assert(sizeof(struct hdr) == 16, "wire");
