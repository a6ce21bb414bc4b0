#define LABEL_MAX 64
#define LABEL_ALIGN 64
int label_get(char *out);
