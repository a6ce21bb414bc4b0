struct st { char tag; char * __attribute__((packed)) name; char text[20]; char end; int n[0]; };
#ifdef USE
union slot { struct st s; char padding[34]; };
#endif
