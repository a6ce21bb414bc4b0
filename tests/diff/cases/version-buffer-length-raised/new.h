#define STORE_MAX_VERSION_STRING 64
int store_version(char *out);
