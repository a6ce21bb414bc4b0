typedef struct point { int x, y; } point_t;
int plot(point_t *point);
