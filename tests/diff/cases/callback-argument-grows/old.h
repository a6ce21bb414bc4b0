struct change { int kind; };
int watch(void (*notify)(struct change change));
