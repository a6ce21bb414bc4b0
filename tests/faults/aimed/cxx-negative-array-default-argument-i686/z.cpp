struct Rec { long long v[3]; char c[sizeof(long) == 4 ? 16 : 1]; };
template<class T, class = char[33 - sizeof(T)]> struct Box { alignas(8) char bytes[32]; };
Box<Rec> b;
