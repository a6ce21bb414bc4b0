struct st { void *p;
#ifdef BIG
 char extra[80];
#endif
};
union class { struct st s; char padding[64]; };
