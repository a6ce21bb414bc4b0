#define LABEL_MAX 32
int label_get(char *out);
