#include "pad.h"
int send_all(int n) {
  int one(int i) {
    _Static_assert(MSG_SIZE <= 64, "too big");
    return i;
  }
  return one(n);
}
