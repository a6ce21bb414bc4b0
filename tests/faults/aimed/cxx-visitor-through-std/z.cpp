#include "pad.h"
void f(std::variant<int, Big> &v) { std::visit(Writer{}, v); }
