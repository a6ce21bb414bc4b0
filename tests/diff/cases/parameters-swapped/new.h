int scale(int *value, double by);
