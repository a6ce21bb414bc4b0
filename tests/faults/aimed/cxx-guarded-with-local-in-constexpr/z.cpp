struct Big { int v[20]; };
constexpr unsigned long room() { unsigned long used = sizeof(Big); if (used >= 64) return 1; return 64 - used; }
struct Handle { Big b; char pad[room()]; } h;
