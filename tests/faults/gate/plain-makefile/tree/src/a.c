#include <p.h>
