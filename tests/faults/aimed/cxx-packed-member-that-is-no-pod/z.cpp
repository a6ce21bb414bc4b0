#include "s.hpp"
Slot *p;
