struct rec { char name[LEN]; };
template <class Tag> struct Counted { int n; };
struct Conn : Counted<struct ConnTag> {
 Conn() : Counted<struct ConnTag>{} { static_assert(sizeof(rec) <= sizeof(storage), "big"); }
 char storage[32];
};
