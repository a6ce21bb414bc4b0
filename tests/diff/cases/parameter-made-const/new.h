int plot(const int x, char *restrict label);
