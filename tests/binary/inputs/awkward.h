/* Types whose layout is easy to misread. */
#include <stddef.h>

struct awkward_packed_bits {
    char c;
    int a : 3;
    unsigned b : 31;
    long long wide : 61;
    short s : 9;
    char last;
} __attribute__((packed));

struct awkward_zero_width {
    char a : 3;
    int : 0;
    char b : 2;
    int : 5;
    unsigned c : 7;
    long long : 0;
    _Bool flag : 1;
    unsigned whole : 32;
    enum {
        OFF,
        ON
    } state : 2;
};

struct awkward_anonymous {
    char c;
    union {
        long l;
        struct {
            short low, high;
            unsigned bit : 1;
        };
    };
    struct {
        char x;
        double y;
    } named[2];
};

struct awkward_flexible {
    short count;
    long long items[];
};

struct awkward_empty_array {
    char c;
    int none[0];
    char grid[3][5];
};

struct awkward_aligned {
    char c;
    _Alignas(32) int i;
    short s __attribute__((aligned(8)));
};

struct awkward_floats {
    char c;
    long double l;
    float f;
    _Complex double z;
    void (*callback)(int);
};

#pragma pack(push, 2)
struct awkward_pragma {
    char c;
    long long l;
    unsigned a : 20, b : 20;
};
#pragma pack(pop)

union awkward_union {
    int bits : 5;
    long long more : 40;
    char bytes[9];
};

typedef struct {
    char c;
    struct awkward_packed_bits packed;
    const volatile size_t n;
    struct awkward_aligned aligned;
} awkward_untagged;
