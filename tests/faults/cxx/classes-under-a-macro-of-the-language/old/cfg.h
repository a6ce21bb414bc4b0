#ifdef __cplusplus
#define W_HAS_CLASSES 1
#endif
int w_version(void);
