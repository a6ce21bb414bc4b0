#include <stdint.h>
struct event { uintptr_t cookie; };
int event_post(const struct event *event);
