struct pair { int a, b; };
#define FIELD a
void fill(struct pair *);
