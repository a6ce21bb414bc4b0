struct style { unsigned bold : 1; unsigned italic : 1; unsigned reserved : 30; };
int style_set(const struct style *style);
