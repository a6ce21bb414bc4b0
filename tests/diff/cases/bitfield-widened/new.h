struct style { unsigned bold : 1; unsigned colour : 4; };
int style_set(const struct style *style);
