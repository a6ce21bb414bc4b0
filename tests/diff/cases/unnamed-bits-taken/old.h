struct style { unsigned bold : 1; unsigned : 7; unsigned colour : 8; };
int style_set(const struct style *style);
