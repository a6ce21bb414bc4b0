typedef struct _timer { int ticks; } timer_type;
int timer_start(timer_type *timer);
