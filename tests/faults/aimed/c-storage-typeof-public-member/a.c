struct state { char name[100]; };
struct pub { unsigned char opaque[64]; };
union priv { struct state s; __typeof__(((struct pub *)0)->opaque) opaque; };
