#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
__extension__ typedef struct payload *payload_ptr, __attribute__((may_alias)) payload_t;
typedef unsigned char byte_t, (block_t)[64];
union slot { payload_t p; block_t raw; };
