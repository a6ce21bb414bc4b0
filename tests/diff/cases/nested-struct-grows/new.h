struct point { int x, y, z; };
struct shape { struct point origin; int colour; };
int shape_draw(const struct shape *shape);
