struct Big { char b[100]; };
constexpr int Dynamic = -1;
template<class T, int Rows> struct Vec { T *p; int n = Rows; };
typedef Vec<Big, sizeof(Big) <= 16 ? 4 : Dynamic> Batch;
Batch z;
