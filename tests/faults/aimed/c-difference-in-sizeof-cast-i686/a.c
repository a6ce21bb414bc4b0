#define SLOT (8 * __SIZEOF_POINTER__)
struct msg { char b[40]; };
void init(void) { (void)(char (*)[SLOT - sizeof(struct msg)])0; }
