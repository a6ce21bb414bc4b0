#define PADDED(type) char padding[64 - sizeof(type)]
