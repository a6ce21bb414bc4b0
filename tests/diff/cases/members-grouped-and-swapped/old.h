struct sprite { int id; int x, y; };
int sprite_draw(const struct sprite *sprite);
