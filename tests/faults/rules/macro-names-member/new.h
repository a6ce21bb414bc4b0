struct pair { int a, b; };
#define FIELD b
void fill(struct pair *);
