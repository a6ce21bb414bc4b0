int scale(double by, int *value);
