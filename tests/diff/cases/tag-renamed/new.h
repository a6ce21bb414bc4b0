typedef struct timer_s { int ticks; } timer_type;
int timer_start(timer_type *timer);
