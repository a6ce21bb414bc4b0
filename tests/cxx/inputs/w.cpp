#include "w.hpp"

namespace lib {
struct Gadget::Impl { std::vector<int> values; long gadget; };
Gadget::Gadget() { static_assert(sizeof(Impl) <= room, "Impl must fit"); }
struct Thing::Impl { void *thing; };
Thing::~Thing() {}
Widget::~Widget() {}
void Widget::draw() const {}
void Left::left() {}
void Right::right() {}
void Shared::shared() {}
void Both::right() {}
void Both::own() {}
Slot slot;
}
