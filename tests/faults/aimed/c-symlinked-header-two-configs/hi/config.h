#define N 80
