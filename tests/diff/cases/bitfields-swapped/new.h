struct style { unsigned italic : 1, bold : 1; };
int style_set(const struct style *style);
