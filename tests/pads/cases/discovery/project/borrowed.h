#include <padded.h>

struct borrowed {
    char bytes[70];
    PADDED(char[70]);
};
