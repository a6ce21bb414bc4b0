double clock_tick(int clock);
