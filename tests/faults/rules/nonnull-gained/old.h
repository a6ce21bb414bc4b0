int get(int, int *);
