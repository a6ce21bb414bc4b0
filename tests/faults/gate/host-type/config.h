#define W_INT64_T long
