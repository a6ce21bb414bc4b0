struct head { int kind; };
int send_all(const void *, unsigned);
int f(unsigned n)
{
    _Static_assert(sizeof(struct head) <= 16, "");
    struct { struct head h; char body[n - sizeof(struct head)]; } packet;
    packet.h.kind = 1;
    return send_all(&packet, sizeof packet);
}
struct state { long a; };
union slot { struct state s; char pad[64]; };
