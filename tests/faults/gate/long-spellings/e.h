enum e { A };
struct p { enum e a[32]; };
union w { struct p p; char pad[64]; };
