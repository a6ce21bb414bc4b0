#include <stdint.h>
struct event { void *cookie; };
int event_post(const struct event *event);
