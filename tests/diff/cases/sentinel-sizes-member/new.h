enum counter { COUNTER_IN, COUNTER_OUT, COUNTER_LOST, COUNTER_MAX };
struct counters { int values[COUNTER_MAX]; };
int counters_get(struct counters *out);
