#include "s.hpp"
