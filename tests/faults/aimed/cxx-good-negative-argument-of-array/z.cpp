struct Big { long long v[10]; };
template<int Dir> struct Cursor { int at; };
struct Scan { Cursor<(sizeof(Big) <= 64 ? 1 : -1)> cursors[4]; };
Scan s;
