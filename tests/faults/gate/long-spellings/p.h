#include <q.h>
