enum counter { COUNTER_IN, COUNTER_OUT, COUNTER_LOST, COUNTER_MAX };
int counters_get(int out[COUNTER_MAX]);
