struct grid { int cells[2][3]; };
int grid_fill(struct grid *grid);
