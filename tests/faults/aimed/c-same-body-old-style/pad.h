struct Big { char b[100]; };
struct Tiny { char b[8]; };
static int one(m)
  struct Tiny *m;
{
  _Static_assert(sizeof(*m) <= 64, "too big");
  return 0;
}

