#ifndef BYTES
#define BYTES 8
#endif
