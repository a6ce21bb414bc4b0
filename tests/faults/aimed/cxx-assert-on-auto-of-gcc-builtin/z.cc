struct Entry { char b[100]; };
char lookup(Entry *table, unsigned i)
{
    auto *e = __builtin_speculation_safe_value(table + i);
    static_assert(sizeof(*e) <= 64, "one cache line");
    return e->b[0];
}
