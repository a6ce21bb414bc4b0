typedef struct { int x, y; } vertex_t;
int plot(vertex_t *point);
