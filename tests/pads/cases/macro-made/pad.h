#define ROOM(type, bytes) ((bytes) - sizeof(type))
#define PADDED(name, bytes)                                                                        \
    struct name##_slot {                                                                           \
        struct name value;                                                                         \
        char rest[ROOM(struct name, bytes)];                                                       \
    }

struct small {
    long a;
};
struct large {
    long a[5];
};
PADDED(small, 32);
PADDED(large, 32);
