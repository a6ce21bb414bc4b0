struct change { int kind; int source; };
int watch(void (*notify)(struct change change));
