void clock_tick(int clock);
