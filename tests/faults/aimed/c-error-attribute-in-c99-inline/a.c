#include "m.h"
extern inline void msg_init(struct msg *m);
