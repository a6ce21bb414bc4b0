extern unsigned ticks;
