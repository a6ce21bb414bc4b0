#define PICK(a, b, c, n, ...) n
#define COUNT(first, ...) PICK(first, ##__VA_ARGS__, 3, 2, 1, 0)
#define SLOTS(...) COUNT(__VA_ARGS__)
struct rec { char lane[SLOTS(LANES)][24]; };
union slot { struct rec r; char padding[32]; };
