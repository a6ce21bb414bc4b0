struct point { int x, y; };
struct shape { struct point origin; int colour; };
int shape_draw(const struct shape *shape);
