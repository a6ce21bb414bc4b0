#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
struct Big { char b[100]; };
template <class T> using PadFor = char[MAX(64, sizeof(T)) - sizeof(T)];
struct W { Big b; PadFor<Big> pad; };
W w;
