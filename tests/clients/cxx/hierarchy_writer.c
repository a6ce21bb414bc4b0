/* Writes a hierarchy and its client as C++. */
#include "clients/cxx/hierarchy.h"

static const Part *end_of(const Parts *parts)
{
    return parts->at + parts->count;
}

static void write_tests(GString *out, const Shape *shape, const char *object)
{
    for (const Part *member = shape->members.at; member < end_of(&shape->members); member++)
        if (!member->is_new)
            put(out, " || %1$sm%2$u != %2$u", object, member->meaning);
}

/* It reads the members, so that a wrong `this` shows. */
static void write_virtual(const Side *out, const Shape *shape, unsigned class, const Part *function)
{
    GString *body = function->is_inline ? out->header : out->source;
    put(out->header, "    virtual int f%u()%s", function->meaning,
        function->is_inline ? "" : ";\n");
    if (!function->is_inline)
        put(body, "int C%u::f%u()", class, function->meaning);
    put(body, " { return 0");
    write_tests(body, shape, "");
    put(body, " ? 0 : %u; }\n", function->meaning);
}

static void write_head(GString *out, const Hierarchy *hierarchy, unsigned class)
{
    unsigned bases[CLASS_COUNT];
    unsigned count = hierarchy_bases(hierarchy, class, bases);
    put(out, "struct C%u%s", class, hierarchy->at[class].is_final ? " final" : "");
    for (unsigned i = 0; i < count; i++)
        put(out, "%s %sC%u", i ? "," : " :",
            hierarchy->at[bases[i]].is_virtual_base ? "virtual " : "", bases[i]);
    put(out, " {\n");
}

static void write_class(const Side *out, const Hierarchy *hierarchy, unsigned class)
{
    const Shape *shape = &hierarchy->at[class];
    write_head(out->header, hierarchy, class);
    if (shape->has_virtual_destructor) {
        put(out->header, "    virtual ~C%u();\n", class);
        put(out->source, "C%1$u::~C%1$u() {}\n", class);
    }
    if (shape->override.meaning)
        write_virtual(out, shape, class, &shape->override);
    for (const Part *function = shape->virtuals.at; function < end_of(&shape->virtuals); function++)
        write_virtual(out, shape, class, function);
    if (shape->is_closed)
        put(out->header, "    C%1$u(const C%1$u &) = delete;\nprivate:\n", class);
    if (shape->has_constructor) {
        put(out->header, "    C%u();\n", class);
        put(out->source, "C%1$u::C%1$u() {}\n", class);
    }
    if (shape->is_closed || shape->has_private_members)
        put(out->header, shape->has_private_members ? "private:\n" : "public:\n");
    for (const Part *member = shape->members.at; member < end_of(&shape->members); member++)
        put(out->header, "    %s m%u;\n", member->type, member->meaning);
    put(out->header, "};\n");
}

/* Through a pointer to it, even the function of a final class is found in the vtable. */
static void write_call(GString *out, unsigned class, const Part *function)
{
    put(out, " || ({ auto volatile f = &C%1$u::f%2$u; (it.*f)(); }) != %2$u", class,
        function->meaning);
}

/* The library and the program each have these, compiled with their own header. */
static void write_accessors(GString *out, const Hierarchy *hierarchy, unsigned class,
                            const char *owner)
{
    const Shape *shape = &hierarchy->at[class];
    unsigned bases[CLASS_COUNT];
    unsigned count = hierarchy_bases(hierarchy, class, bases);
    put(out, "void %s_fill(C%u &it) {", owner, class);
    for (unsigned i = 0; i < count; i++)
        put(out, " %s_fill((C%u &)it);", owner, bases[i]);
    for (const Part *member = shape->members.at; member < end_of(&shape->members); member++)
        put(out, " it.m%1$u = %1$u;", member->meaning);
    put(out, " }\nint %s_test(C%u &it) { return 0", owner, class);
    for (unsigned i = 0; i < count; i++)
        put(out, " || %s_test((C%u &)it)", owner, bases[i]);
    write_tests(out, shape, "it.");
    for (const Part *function = shape->virtuals.at; function < end_of(&shape->virtuals); function++)
        write_call(out, class, function);
    if (shape->override.meaning)
        write_call(out, class, &shape->override);
    put(out, "; }\n");
}

void write_hierarchy(const Side *out, const Hierarchy *hierarchy)
{
    for (unsigned i = 0; i < CLASS_COUNT; i++) {
        write_class(out, hierarchy, i);
        put(out->header,
            "void library_fill(C%1$u &); int library_test(C%1$u &); C%1$u *make%1$u();\n", i);
        write_accessors(out->source, hierarchy, i, "library");
        put(out->source,
            "C%1$u *make%1$u() { C%1$u *it = new C%1$u; library_fill(*it); return it; }\n", i);
    }
}

/* The guard lies wherever the class leaves room, and the program's own virtual function takes the
 * first free slot. */
static void write_own_object(GString *out, const Shape *shape, unsigned class)
{
    if (shape->is_final)
        put(out, "    struct Mine { C%1$u it; char guard[24]; } mine;\n    C%1$u &it = mine.it;\n",
            class);
    else
        put(out, "    struct Mine : C%1$u { char guard[24]; %2$s } mine;\n    C%1$u &it = mine;\n",
            class, shape->virtuals.count ? "virtual int own() { return -1; }" : "");
    put(out, "    for (char &byte : mine.guard) byte = 0x5a;\n"
             "    client_fill(it);\n    if (library_test(it)) return 1;\n"
             "    library_fill(it);\n    if (client_test(it)) return 1;\n"
             "    for (char byte : mine.guard) if (byte != 0x5a) return 1;\n");
    /* The implicit copy constructor is inline, even where the others are the library's. */
    put(out, "    Mine copy = mine;\n    if (library_test(copy%s)) return 1;\n",
        shape->is_final ? ".it" : "");
}

void write_hierarchy_client(GString *out, const Hierarchy *hierarchy)
{
    for (unsigned i = 0; i < CLASS_COUNT; i++) {
        const Shape *shape = &hierarchy->at[i];
        write_accessors(out, hierarchy, i, "client");
        put(out,
            "int use%1$u() {\n    C%1$u *made = make%1$u();\n"
            "    if (client_test(*made) || library_test(*made)) return 1;\n",
            i);
        if (shape->has_virtual_destructor)
            put(out, "    delete made;\n");
        if (!shape->is_closed)
            write_own_object(out, shape, i);
        put(out, "    return 0;\n}\n");
    }
    put(out, "int use() { return 0");
    for (unsigned i = 0; i < CLASS_COUNT; i++)
        put(out, " || use%u()", i);
    put(out, "; }\n");
}
