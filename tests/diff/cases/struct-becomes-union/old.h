typedef struct { int code; } status_t;
int status_get(status_t *out);
