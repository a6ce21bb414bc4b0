struct grid { int cells[3][2]; };
int grid_fill(struct grid *grid);
