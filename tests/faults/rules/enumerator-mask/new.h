enum f { F_A = 1, F_B = 2, F_C = 4, F_D = 8, F_E = 16, F_SIDE = F_C | F_D | F_E };
void w_set(enum f);
