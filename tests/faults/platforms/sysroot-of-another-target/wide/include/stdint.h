typedef long int64_t;
typedef long intptr_t;
