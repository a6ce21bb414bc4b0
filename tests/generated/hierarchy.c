#include "generated/hierarchy.h"

typedef struct {
    Hierarchy *hierarchy;
    GRand *random;
    unsigned id, names;
    Class *class;
    const char *own_name; /* as its constructors have it */
    const char *argument; /* what T stands for, or NULL outside a template */
    GPtrArray *lines;
    bool has_virtual_bases;
} Maker;

enum {
    DESTRUCTOR,
    COVARIANT,
    RETURNS_ITSELF,
};

const Signature signatures[] = {
    [DESTRUCTOR] = {"~()", "", "p->~Self()"},
    [COVARIANT] = {"make()", "*make()", "p->make()"},
    [RETURNS_ITSELF] = {"self()", "*self()", "p->self()"},
    {"f()", "void f()", "p->f()"},
    {"f() const", "void f() const", "c->f()"},
    {"f(int)", "int f(int)", "p->f(0)"},
    {"g(char const*)", "void g(const char *)", "p->g(\"\")"},
    {"operator()(long)", "bool operator()(long)", "(*p)(0)"},
    {0},
};

/* Each result derives from the one before: at its start, further in, or virtually. */
static const char preamble[] = "struct Result0 { int a; };\n"
                               "struct Result1 : Result0 { int b; };\n"
                               "struct Other { int c; };\n"
                               "struct Result2 : Other, Result1 {};\n"
                               "struct Result3 : Result2 {};\n"
                               "struct Result4 : virtual Result3 {};\n"
                               "#ifdef DEFINE\n"
                               "#define EXTERN\n"
                               "#else\n"
                               "#define EXTERN extern\n"
                               "#endif\n";
enum {
    LAST_RESULT = 4
};

static unsigned pick(Maker *maker, unsigned count)
{
    return (unsigned)g_rand_int_range(maker->random, 0, (int)count);
}

static bool one_in(Maker *maker, unsigned count)
{
    return pick(maker, count) == 0;
}

#define PICK(maker, list) ((list)[pick(maker, G_N_ELEMENTS(list))])
#define ONE_OF(maker, ...) PICK(maker, ((const char *const[]){__VA_ARGS__}))

G_GNUC_PRINTF(2, 3) static char *text(Maker *maker, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *made = g_strdup_vprintf(format, values);
    va_end(values);
    return g_string_chunk_insert(maker->hierarchy->strings, made);
}

static void add_anywhere(Maker *maker, char *line)
{
    g_ptr_array_insert(maker->lines, (int)pick(maker, maker->lines->len + 1), line);
}

static const Class *earlier_class(Maker *maker)
{
    unsigned count = maker->hierarchy->count;
    return count > 0 ? &maker->hierarchy->classes[pick(maker, count)] : NULL;
}

static bool has_ambiguous_base(const Hierarchy *hierarchy, const Class *class)
{
    for (unsigned i = 0; i < hierarchy->count; i++) {
        unsigned copies = class->copies[i];
        for (unsigned k = 0; k < hierarchy->count; k++)
            copies += class->has_virtual_base[k] ? hierarchy->classes[k].copies[i] : 0;
        if (copies > 1)
            return true;
    }
    return false;
}

static void inherit(const Hierarchy *hierarchy, Class *class, const Class *base, bool is_virtual)
{
    class->bases[class->base_count++] = base;
    /* Two overriders in one virtual base need a final one. */
    class->declared |= class->overrides_in_virtual_bases & base->overrides_in_virtual_bases;
    class->overrides_in_virtual_bases |= base->overrides_in_virtual_bases;
    class->known |= base->known;
    class->of_virtual_bases |= is_virtual ? base->known : base->of_virtual_bases;
    class->is_dynamic |= is_virtual || base->is_dynamic;
    class->may_be_abstract |= base->may_be_abstract;
    class->result = MAX(class->result, base->result);
    class->has_virtual_base[base - hierarchy->classes] |= is_virtual;
    for (unsigned i = 0; i < hierarchy->count; i++) {
        class->copies[i] += is_virtual ? 0 : base->copies[i];
        class->has_virtual_base[i] |= base->has_virtual_base[i];
    }
}

static void add_base(Maker *maker, GString *list)
{
    const Class *base = earlier_class(maker);
    bool is_virtual = maker->has_virtual_bases && pick(maker, 5) < 2;
    for (unsigned i = 0; i < maker->class->base_count; i++)
        if (maker->class->bases[i] == base)
            return;
    Class derived = *maker->class;
    inherit(maker->hierarchy, &derived, base, is_virtual);
    if (derived.known >> RETURNS_ITSELF & 1 && has_ambiguous_base(maker->hierarchy, &derived))
        return;
    *maker->class = derived;
    bool is_argument = !maker->argument && one_in(maker, 16);
    if (is_argument)
        maker->argument = base->spelling;
    g_string_append_printf(list, "%s public %s%s", list->len > 0 ? "," : " :",
                           is_virtual ? "virtual " : "", is_argument ? "T" : base->spelling);
}

static char *new_field(Maker *maker)
{
    char *name = text(maker, "m%u", maker->names++);
    g_ptr_array_add(maker->class->fields, name);
    return name;
}

static char *bitfield(Maker *maker)
{
    static const struct {
        const char *spelling;
        unsigned bits;
    } kinds[] = {{"char", 8}, {"short", 16}, {"unsigned", 32}, {"long long", 64}, {"bool", 1}};
    unsigned kind = pick(maker, G_N_ELEMENTS(kinds));
    unsigned width = 1 + pick(maker, kinds[kind].bits);
    if (!maker->has_virtual_bases && one_in(maker, 3))
        return text(maker, "%s : %u;", kinds[kind].spelling, one_in(maker, 2) ? 0 : width);
    /* An unnamed one can move a virtual base, and DWARF shows it only as a gap between members. */
    if (width >= 8 && one_in(maker, 12)) {
        const char *before = new_field(maker);
        return text(maker, "char %s; %s : %u; char %s;", before, kinds[kind].spelling, width,
                    new_field(maker));
    }
    char *name = text(maker, "bits%u_%u", maker->id, maker->names++);
    g_ptr_array_add(maker->class->bitfields, name);
    return text(maker, "%s %s : %u;", kinds[kind].spelling, name, width);
}

static char *field(Maker *maker)
{
    const Class *held = one_in(maker, 4) ? earlier_class(maker) : NULL;
    if (held && !held->may_be_abstract) {
        const char *attribute = one_in(maker, 3) ? "[[no_unique_address]] " : "";
        const char *name = new_field(maker);
        return text(maker, "%s%s %s%s;", attribute, held->spelling, name,
                    one_in(maker, 8) ? "[2]" : "");
    }
    if (one_in(maker, 7))
        return bitfield(maker);
    const char *name = new_field(maker);
    if (one_in(maker, 20))
        return text(maker, "%s%s;", ONE_OF(maker, "int &", "const char &", "long &&"), name);
    if (one_in(maker, 20))
        return one_in(maker, 2) ? text(maker, "int Other::*%s;", name)
                                : text(maker, "void (Other::*%s)();", name);
    const char *alignment = one_in(maker, 30) ? ONE_OF(maker, "alignas(16) ", "alignas(32) ") : "";
    const char *type = ONE_OF(maker, "char", "char", "char", "short", "int", "int", "long",
                              "long long", "double", "long double", "void *", "bool");
    const char *rest = one_in(maker, 6) ? ONE_OF(maker, "[3]", "[3]", " = {}", "{}") : "";
    return text(maker, "%s%s %s%s;", alignment, type, name, rest);
}

static void add_fields(Maker *maker)
{
    for (unsigned left = one_in(maker, 3) ? 0 : 1 + pick(maker, 3); left > 0; left--) {
        const char *line = field(maker);
        g_ptr_array_add(maker->lines, one_in(maker, 20)
                                          ? text(maker, "%s: %s public:",
                                                 ONE_OF(maker, "private", "protected"), line)
                                          : (char *)line);
    }
    if (!maker->argument && one_in(maker, 16)) {
        maker->argument = ONE_OF(maker, "char", "int", "double");
        add_anywhere(maker, text(maker, "T %s;", new_field(maker)));
    }
}

static void add_special_members(Maker *maker)
{
    static const char *const forms[] = {
        "@()",
        "@(int)",
        "explicit @(long)",
        "@(const @ &)",
        "@(@ &&)",
        "@ &operator=(const @ &)",
        "@ &operator=(@ &&)",
        "template <class U> @(U *)",
    };
    bool has_some = one_in(maker, 3);
    for (unsigned i = 0; has_some && i < G_N_ELEMENTS(forms); i++) {
        if (!one_in(maker, 6))
            continue;
        g_autoptr(GString) form = g_string_new(forms[i]);
        bool can_default = i == 0 || g_str_has_suffix(forms[i], "&)");
        g_string_replace(form, "@", maker->own_name, 0);
        add_anywhere(maker, text(maker, "%s%s;", form->str,
                                 one_in(maker, 4)                  ? " = delete"
                                 : can_default && one_in(maker, 2) ? " = default"
                                                                   : ""));
    }
    if (!(maker->class->known >> DESTRUCTOR & 1) && one_in(maker, 12))
        add_anywhere(maker,
                     text(maker, "~%s()%s;", maker->own_name, ONE_OF(maker, "", " = default")));
}

static void add_virtual(Maker *maker, unsigned index)
{
    Class *class = maker->class;
    bool is_pure = one_in(maker, 10);
    const char *keyword = class->known >> index & 1 && one_in(maker, 2) ? "" : "virtual ";
    const char *declaration = signatures[index].declaration;
    if (index == DESTRUCTOR) {
        declaration = text(maker, "~%s()%s", maker->own_name,
                           !is_pure && one_in(maker, 3) ? " = default" : "");
    } else if (index == COVARIANT) {
        class->result += pick(maker, MIN(LAST_RESULT - class->result, 2) + 1);
        declaration = text(maker, "Result%u %s", class->result, declaration);
    } else if (index == RETURNS_ITSELF) {
        declaration = text(maker, "%s %s", maker->own_name, declaration);
    }
    class->may_be_abstract |= is_pure;
    add_anywhere(maker, text(maker, "%s%s%s;", is_pure ? "virtual " : keyword, declaration,
                             is_pure ? " = 0" : ""));
}

static void add_virtuals(Maker *maker, bool adds_new)
{
    Class *class = maker->class;
    for (unsigned i = 0; signatures[i].name; i++) {
        bool is_wanted = class->known >> i & 1 ? one_in(maker, 3) : adds_new && one_in(maker, 4);
        if (i == RETURNS_ITSELF && has_ambiguous_base(maker->hierarchy, class))
            continue;
        if (is_wanted || (i != DESTRUCTOR && class->declared >> i & 1)) {
            add_virtual(maker, i);
            class->declared |= 1U << i;
        }
    }
    class->known |= class->declared;
    class->declared |= class->known & 1U << DESTRUCTOR;
    class->overrides_in_virtual_bases |= class->declared & class->of_virtual_bases;
    class->is_dynamic |= class->known != 0;
}

static void write_class(Maker *maker, const char *bases)
{
    GString *out = maker->hierarchy->text;
    Class *class = maker->class;
    bool is_scoped = one_in(maker, 6);
    class->name = text(maker, "%s%s", is_scoped ? "space::" : "", maker->own_name);
    class->spelling =
        maker->argument ? text(maker, "%s<%s>", class->name, maker->argument) : class->name;
    /* No part is aligned beyond the greatest, and alignas may not lower an alignment. */
    const char *alignment = !one_in(maker, 25) ? ""
                            : class->base_count + class->fields->len + class->bitfields->len == 0
                                ? ONE_OF(maker, "alignas(8) ", "alignas(16) ")
                                : "alignas(32) ";
    bool is_class = one_in(maker, 5);
    g_string_append_printf(out, "%s%s%s %s%s%s {%s", is_scoped ? "namespace space { " : "",
                           maker->argument ? "template <class T> " : "",
                           is_class ? "class" : "struct", alignment, maker->own_name, bases,
                           is_class ? " public:" : "");
    for (guint i = 0; i < maker->lines->len; i++)
        g_string_append_printf(out, " %s", (const char *)maker->lines->pdata[i]);
    g_string_append_printf(out, " };%s\n", is_scoped ? " }" : "");
}

static void add_class(Maker *maker, unsigned dynamic_in_four)
{
    Hierarchy *hierarchy = maker->hierarchy;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_autoptr(GString) bases = g_string_new("");
    maker->class = &hierarchy->classes[hierarchy->count];
    maker->own_name = text(maker, "C%u_%u", maker->id, hierarchy->count);
    maker->argument = NULL;
    maker->lines = lines;
    *maker->class = (Class){.fields = g_ptr_array_new(), .bitfields = g_ptr_array_new()};
    maker->class->copies[hierarchy->count] = 1;
    unsigned most = MIN(hierarchy->count, MOST_BASES);
    for (unsigned left = most == 0 || one_in(maker, 5) ? 0 : 1 + pick(maker, most); left > 0;
         left--)
        add_base(maker, bases);
    add_fields(maker);
    add_virtuals(maker, pick(maker, 4) < dynamic_in_four);
    add_special_members(maker);
    write_class(maker, bases->str);
    hierarchy->count++;
}

static void hierarchy_free(void *item)
{
    Hierarchy *hierarchy = item;
    for (unsigned i = 0; i < hierarchy->count; i++) {
        g_ptr_array_unref(hierarchy->classes[i].fields);
        g_ptr_array_unref(hierarchy->classes[i].bitfields);
    }
    g_string_free(hierarchy->text, TRUE);
    g_string_chunk_free(hierarchy->strings);
    g_free(hierarchy);
}

GPtrArray *hierarchies_new(guint32 seed, guint32 batch, unsigned count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, batch}, 2);
    GPtrArray *hierarchies = g_ptr_array_new_with_free_func(hierarchy_free);
    for (unsigned id = 0; id < count; id++) {
        Hierarchy *hierarchy = g_new0(Hierarchy, 1);
        hierarchy->text = g_string_new("");
        hierarchy->strings = g_string_chunk_new(1024);
        Maker maker = {.hierarchy = hierarchy, .random = random, .id = id};
        maker.has_virtual_bases = !one_in(&maker, 5);
        unsigned dynamic_in_four = pick(&maker, 4);
        for (unsigned left = 2 + pick(&maker, MOST_CLASSES - 1); left > 0; left--)
            add_class(&maker, dynamic_in_four);
        g_ptr_array_add(hierarchies, hierarchy);
    }
    return hierarchies;
}

char *hierarchies_header(const GPtrArray *hierarchies)
{
    GString *header = g_string_new(preamble);
    for (guint i = 0; i < hierarchies->len; i++) {
        const Hierarchy *hierarchy = hierarchies->pdata[i];
        g_string_append(header, hierarchy->text->str);
        /* sizeof makes the compiler instantiate a template. */
        for (unsigned k = 0; k < hierarchy->count; k++)
            g_string_append_printf(header, "EXTERN %1$s *use%2$u_%3$u[sizeof(%1$s) > 0];\n",
                                   hierarchy->classes[k].spelling, i, k);
    }
    return g_string_free(header, FALSE);
}
