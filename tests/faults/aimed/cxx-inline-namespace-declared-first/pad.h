#ifdef TRACE
namespace lib { inline namespace debug {} }
#endif
struct cell { char b[8]; };
namespace lib {
namespace debug { struct cell { char b[100]; }; }
struct payload { cell c; };
static_assert(sizeof(payload) <= 64, "too big");
}
