#include "bug.h"
template <class T> void post(const T &) { BUILD_BUG_ON(sizeof(T) > 64); }
void run(req &r) { post(r); }
