#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
struct Big { char b[100]; };
template <class T> using PadFor = char[64 - (sizeof(T) < 64 ? sizeof(T) : 64)];
struct W { Big b; PadFor<Big> pad; };
W w;
