struct sprite { int id; float x, y; };
int sprite_draw(const struct sprite *sprite);
