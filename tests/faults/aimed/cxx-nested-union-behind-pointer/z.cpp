template <class T> struct Pool { union Cell { T value; char padding[64]; }; Cell *cells = new Cell[16]; };
struct Big { char b[80]; };
Pool<Big> pool;
