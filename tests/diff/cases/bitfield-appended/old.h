struct style { unsigned bold : 1; };
int style_set(const struct style *style);
