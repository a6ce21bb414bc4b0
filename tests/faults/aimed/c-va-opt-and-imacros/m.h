#define EXTRA 100
struct payload { int never; };
