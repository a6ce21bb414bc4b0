#define WIRE_VERSION_1 1
#define WIRE_VERSION_2 2
int wire_open(int version);
