#define LG_SIZEOF_PTR 3
