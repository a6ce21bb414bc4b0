struct sprite { int id; float at[2]; };
int sprite_draw(const struct sprite *sprite);
