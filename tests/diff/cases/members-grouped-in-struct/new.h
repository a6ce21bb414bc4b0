struct sprite { int id; struct { int x, y; } at; };
int sprite_draw(const struct sprite *sprite);
