struct lock {};
struct st { struct lock l; char b[64]; };
union slot { struct st s; char pad[64]; };
