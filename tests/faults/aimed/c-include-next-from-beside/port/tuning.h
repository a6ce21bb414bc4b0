#ifndef PORT_TUNING_H
#define PORT_TUNING_H
#include_next "tuning.h"
#define PORT 1
#endif
