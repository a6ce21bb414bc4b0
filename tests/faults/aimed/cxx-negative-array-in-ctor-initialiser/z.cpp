struct Impl { long long v[10]; };
#define CHECKED_SIZE(T, n) (sizeof(T) + 0 * sizeof(char[sizeof(T) <= (n) ? 1 : -1]))
class Widget { unsigned long used; char storage[64]; public: Widget(); };
Widget::Widget() : used(CHECKED_SIZE(Impl, 64)) {}
