#include <stdio.h>
int main(void) { printf("%d", (int)(400 / sizeof(long))); return 0; }
