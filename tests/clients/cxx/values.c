/* Changes the special members of a class that travels by value. */
#include "clients/cxx/cases.h"

#define COPIES "{ __builtin_memcpy((void *)this, &other, sizeof other); }"

typedef struct {
    const char *name, *text;
    bool is_trivial; /* for the purposes of calls */
} Special;

static const Special specials[] = {
    {"a destructor", "~Core() {}", false},
    {"a copy constructor", "Core() = default; Core(const Core &other) " COPIES, false},
    {"a move constructor", "Core() = default; Core(Core &&other) " COPIES, false},
    {"a virtual function", "virtual void act() {}", false},
    {"no special member", "", true},
    {"a defaulted destructor", "~Core() = default;", true},
    {"a defaulted copy constructor", "Core() = default; Core(const Core &) = default;", true},
    {"only a defaulted move", "Core() = default; Core(Core &&) = default;", true},
    {"a default constructor", "Core() {}", true},
    {"an assignment", "void operator=(const Core &other) " COPIES, true},
    {"a constructor template", "Core() = default; template <class T> Core(const T *) {}", true},
};

/* Each way to hold the class, and the way from there to its members. */
static const struct {
    const char *definition, *path;
} holders[] = {
    {"typedef Core Value;", ""},
    {"struct Value : Core {};", ""},
    {"struct Value { Core core; };", "core."},
    {"struct Value { Core cores[1]; };", "cores[0]."},
    {"template <class T> struct Box { T held; };\ntypedef Box<Core> Value;", "held."},
};

typedef struct {
    const char *types[3];
    unsigned count, holder;
    bool is_result, has_c_linkage;
} Value;

static void write_accessors(GString *out, const Value *value)
{
    const char *path = holders[value->holder].path;
    put(out, "static Value filled() { Value it;");
    for (unsigned i = 0; i < value->count; i++)
        put(out, " it.%sm%u = %u;", path, i, 41 + i);
    put(out, " return it; }\nstatic int is_wrong(const Value &it) { return 0");
    for (unsigned i = 0; i < value->count; i++)
        put(out, " || it.%sm%u != %u", path, i, 41 + i);
    put(out, "; }\n");
}

static void write_side(const Side *out, const Value *value, const Special *special)
{
    const char *function =
        value->is_result ? "Value @make(int after)" : "int @pass(Value it, int after)";
    put(out->header, "struct Core {\n    %s\n", special->text);
    for (unsigned i = 0; i < value->count; i++)
        put(out->header, "    %s m%u;\n", value->types[i], i);
    put(out->header, "};\n%s\n%s%s;\n", holders[value->holder].definition,
        value->has_c_linkage ? "extern \"C\" " : "", function);
    write_accessors(out->source, value);
    put(out->source, "%s { if (after != 5) __builtin_trap(); return %s; }\n", function,
        value->is_result ? "filled()" : "is_wrong(it)");
}

void make_value_case(GRand *random, Case *out)
{
    Value value = {.count = 1 + below(random, G_N_ELEMENTS(value.types))};
    for (unsigned i = 0; i < value.count; i++)
        value.types[i] = any_scalar(random);
    value.holder = below(random, G_N_ELEMENTS(holders));
    value.is_result = one_in(random, 2);
    value.has_c_linkage = one_in(random, 2);
    unsigned count = G_N_ELEMENTS(specials);
    unsigned index = below(random, count);
    const Special *old = &specials[index];
    const Special *new = &specials[(index + 1 + below(random, count - 1)) % count];
    g_autofree char *change =
        g_strdup_printf("a value has %s in place of %s", new->name, old->name);
    out->change = g_intern_string(change);
    /* A single member leaves no tail padding, which would depend on the class being a POD. */
    out->is_harmless = old->is_trivial && new->is_trivial &&value.count == 1;
    write_side(&out->old, &value, old);
    write_side(&out->new, &value, new);
    write_accessors(out->client, &value);
    put(out->client, "int use() { return %s; }\n",
        value.is_result ? "is_wrong(@make(5))" : "@pass(filled(), 5)");
}
