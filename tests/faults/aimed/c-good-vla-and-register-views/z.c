#include <string.h>
#include <stdint.h>
struct hdr { uint32_t len, kind; };
union addr { struct { uint32_t hi, lo; } w; uint8_t bytes[8]; uint16_t halves[4]; };
union msg { struct { struct hdr h; char body[100]; } full; char tag[4]; };
struct line { struct hdr h; char pad[64 - sizeof(struct hdr) % 64]; };
int body(const char *p, size_t n) { char rest[n - sizeof(struct hdr)]; memcpy(rest, p, sizeof rest); return rest[n > sizeof(struct hdr) ? n - 9 : 0]; }
