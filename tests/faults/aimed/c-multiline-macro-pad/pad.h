#define PADDED(name, body, n) struct name##_s body; union name { struct name##_s s; char pad[n]; }
#ifdef STATS
typedef struct { long long v[9]; } counter_t;
#else
typedef int counter_t;
#endif
PADDED(queue,
  { counter_t hits;
    int head; },
  64
);
