typedef struct {
    long a[COUNT];
} item_t;
typedef char rest_t[64 - sizeof(item_t)];
typedef struct {
    item_t item;
    rest_t rest;
} slot_t;
