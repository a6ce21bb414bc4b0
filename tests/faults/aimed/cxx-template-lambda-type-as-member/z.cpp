#include "q.hpp"
struct Big { char b[100]; };
void f(Queue &q, Big &b) { q.put(q.slot, b); }
