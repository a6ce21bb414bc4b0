struct st { char b[LEN]; };
#define const_max(a, b) __builtin_choose_expr((a) > (b), (a), (b))
struct line { struct st s; char pad[const_max(64, sizeof(struct st)) - sizeof(struct st)]; };
