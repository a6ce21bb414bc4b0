#define W_READ 1
#define W_SYNC 2
#define W_LOCK 4
int w_open(int);
