#include <cmath>
#include "p.h"
double z(double x) {
 constexpr double k = std::sqrt(2.0);
 return k * x;
}
