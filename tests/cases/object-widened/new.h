extern long ticks;
