struct a { int x; };
#define NAME slot_a
#define TYPE struct a
#include "slot.h"
struct b { char name[NAME_LEN]; };
#define NAME slot_b
#define TYPE struct b
#include "slot.h"
