struct style { unsigned bold : 1; unsigned italic : 1; unsigned : 6; unsigned colour : 8; };
int style_set(const struct style *style);
