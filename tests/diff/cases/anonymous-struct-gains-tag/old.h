typedef struct { int x, y; } point_t;
int plot(point_t *point);
