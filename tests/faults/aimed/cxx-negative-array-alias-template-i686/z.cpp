struct Rec { long long v[3]; char c[sizeof(long) == 4 ? 16 : 1]; };
template<class T> using MustFit = char[33 - sizeof(T)];
typedef MustFit<Rec> rec_fits;
