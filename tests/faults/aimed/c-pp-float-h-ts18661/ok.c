struct ok_s { int a; };
struct ok_w { struct ok_s s; char pad[64 - sizeof(struct ok_s)]; };
struct ok_w ok_v;
