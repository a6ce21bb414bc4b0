enum reduce { REDUCE_SUM, REDUCE_MIN, REDUCE_MAX };
int reduce(enum reduce how);
