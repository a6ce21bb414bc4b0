#define W_OPTION_FAST 2
#define W_OPTION_NEXT 6
int w_set(int);
