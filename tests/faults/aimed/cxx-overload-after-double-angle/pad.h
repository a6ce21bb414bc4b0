struct Tag {};
constexpr int slots(...) { return 8; }
struct payload { char b[slots(Tag{})]; };
static_assert(sizeof(payload) <= 64, "too big");
