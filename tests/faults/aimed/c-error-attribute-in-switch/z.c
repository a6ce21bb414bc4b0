#include "bug.h"
int handle(int op) {
 switch (op) {
 case 1:
  BUILD_BUG_ON(sizeof(struct req) > 64);
  return 1;
 }
 return 0;
}
