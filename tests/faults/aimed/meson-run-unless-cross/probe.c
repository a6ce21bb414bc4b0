#include <stdio.h>
int main(void) { printf("%d", (int)(384 / sizeof(long))); }
