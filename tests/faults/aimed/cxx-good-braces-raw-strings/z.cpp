const char *s = R"x(
#include "missing.h"
}" )x";
struct S { int a, b; S(); };
S::S() : a{1'000}, b{2} {}
extern "C" {
#include "pad.h"
}
int z() { return 0; }
