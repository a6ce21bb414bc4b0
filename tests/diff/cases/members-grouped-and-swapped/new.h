struct sprite { int id; struct { int y, x; } at; };
int sprite_draw(const struct sprite *sprite);
