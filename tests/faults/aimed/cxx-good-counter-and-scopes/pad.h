#define J2(a,b) a##b
#define J(a,b) J2(a,b)
#define CHECK(x) typedef char J(c_,__COUNTER__)[(x) ? 1 : -1]
namespace a::inline v1 { extern "C" { struct payload { char b[1'0]; }; }
CHECK(sizeof(payload) <= 64); }
