struct big { char b[80]; };
void *arena = &(union __attribute__((aligned(16))) cell { struct big b; char pad[64]; }){0};
