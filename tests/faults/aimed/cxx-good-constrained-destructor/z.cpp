struct Big { int v[20]; };
template <class T, bool Heap> struct Box { ~Box() requires (!Heap) { static_assert(sizeof(T) <= 64); } ~Box() { delete p; } T *p = nullptr; };
Box<Big, true> b;
