enum attr { ATTR_NONE, ATTR_NAME, ATTR_MTU, __ATTR_MAX };
#define ATTR_MAX (__ATTR_MAX - 1)
int attr_get(enum attr attr);
