struct style { unsigned bold : 1, italic : 1; };
int style_set(const struct style *style);
