#include "pad.h"
struct Widget::Impl { char b[100]; };
Widget::~Widget() = default;
