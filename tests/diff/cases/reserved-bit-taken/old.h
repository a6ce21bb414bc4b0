struct style { unsigned bold : 1; unsigned reserved : 31; };
int style_set(const struct style *style);
