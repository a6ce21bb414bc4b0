int plot(int *points);
