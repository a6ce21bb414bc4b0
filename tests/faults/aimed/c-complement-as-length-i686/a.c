struct T { long a[3]; };
union U { struct T t; char pad[64]; };
typedef char odd[sizeof(struct T) == 12 ? ~sizeof(struct T) : 1];
