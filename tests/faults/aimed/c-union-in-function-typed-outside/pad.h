struct job { char name[JOB_NAME]; };
static inline void *scratch(void) {
  static struct job j;
  __extension__ ({ typedef int fits[64 - (int)sizeof j]; (void)0; });
  return &j;
}
