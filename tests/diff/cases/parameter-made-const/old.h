int plot(int x, char *label);
