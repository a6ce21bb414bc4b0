enum attr { ATTR_NONE, ATTR_NAME, ATTR_MTU, ATTR_AFTER_LAST, ATTR_MAX = ATTR_AFTER_LAST - 1 };
int attr_get(enum attr attr);
