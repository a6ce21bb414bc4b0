#include "s.hpp"
int a;
