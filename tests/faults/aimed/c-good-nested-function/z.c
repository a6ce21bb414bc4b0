struct item { int key; };
int sum(struct item *v, int n) { int t = 0; void add(int k) { t += k; } for (int i = 0; i < n; i++) add(v[i].key); return t; }
int init(void) { _Static_assert(sizeof(struct item) <= 64, "too big"); return 0; }
