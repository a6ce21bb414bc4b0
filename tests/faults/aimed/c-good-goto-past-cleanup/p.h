struct st { int a;
#ifdef BIG
 char b[80];
#endif
};
void rel(int *);
#define TRY(x) do { if (x) goto out; } while (0)
#define GUARD int g __attribute__((cleanup(rel))) = 0
