#define W_OPTION_FAST 2
#define W_OPTION_NEXT 4
int w_set(int);
