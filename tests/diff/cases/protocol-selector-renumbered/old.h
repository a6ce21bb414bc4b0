#define WIRE_VERSION_1 0
#define WIRE_VERSION_2 1
int wire_open(int version);
