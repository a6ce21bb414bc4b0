struct st { long a[8]; };
#define BUILD_BUG_ON(e) ((void)sizeof(struct { int : -!!(e); }))
static const unsigned long st_size = sizeof(struct st);
void init(void) { BUILD_BUG_ON(st_size > 16); }
