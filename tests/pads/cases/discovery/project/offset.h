struct head {
    char bytes[70];
    char end;
};
struct offset {
    char bytes[70];
    char rest[64 - __builtin_offsetof(struct head, end)];
};
