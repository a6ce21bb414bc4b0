#define CT_ASSERT(e) extern void ct_assert(int [(e) ? 1 : -1])
struct msg { long id; char text[TEXT]; };
CT_ASSERT(sizeof(struct msg) <= 64);
