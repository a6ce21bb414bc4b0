struct point { long x; };
int plot(struct point point);
