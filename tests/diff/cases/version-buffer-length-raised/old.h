#define STORE_MAX_VERSION_STRING 32
int store_version(char *out);
