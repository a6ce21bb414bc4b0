#define W_READ 1
#define W_DELETE 2
#define W_LOCK 4
int w_open(int);
