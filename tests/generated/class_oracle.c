/* g++'s own answers about classes, with none of abicheck's code. Its dump of classes has sizes and
 * the offsets of bases. Its dump of functions shows what offsetof folds to, which slot a call goes
 * through, and whether a parameter is a hidden reference. Only a bit-field's offset has no such
 * witness, and comes from debug information by way of readelf. */
#include "generated/soak.h"

#include <stdlib.h>
#include <string.h>

char *without_arguments(const char *name)
{
    const char *open = strchr(name, '<');
    return open ? g_strdup_printf("%.*s%s", (int)(open - name), name, strrchr(name, '>') + 1)
                : g_strdup(name);
}

static void ask(GString *source, const Class *class, unsigned id)
{
    g_string_append_printf(source,
                           "namespace ask%u { using Self = %s;\n"
                           "inline void ask(Self *p, const Self *c%s) {\n",
                           id, class->spelling, class->is_dynamic ? "" : ", Self value");
    for (guint i = 0; i < class->fields->len; i++)
        g_string_append_printf(source, "offset_is(__builtin_offsetof(Self, %s));\n",
                               (const char *)class->fields->pdata[i]);
    for (unsigned i = 0; signatures[i].name; i++)
        if (class->declared >> i & 1)
            g_string_append_printf(source, "%s;\n", signatures[i].call);
    /* A dynamic class may be abstract, and then there is no such parameter. */
    g_string_append(source, class->is_dynamic ? "} }\n" : "address_is(&value); } }\n");
}

static char *read_text(const char *folder, const char *name)
{
    g_autoptr(GBytes) bytes = read_in(folder, name);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* Moves past the next `mark`. */
static const char *skip(const char **at, const char *mark)
{
    size_t length = strlen(mark);
    while (*at && strncmp(*at, mark, length) != 0)
        *at = **at ? strchr(*at + 1, *mark) : NULL;
    if (!*at)
        die("g++'s dump lacks '%s'", mark);
    return *at += length;
}

static json_int_t number_after(const char **at, const char *mark)
{
    return strtoll(skip(at, mark), NULL, 10);
}

static void set(json_t *facts, const char *group, const char *key, json_int_t value)
{
    json_object_set_new(group ? json_object_get(facts, group) : facts, key, json_integer(value));
}

static void read_answers(const char **at, const Class *class, json_t *facts)
{
    skip(at, "::ask(");
    for (guint i = 0; i < class->fields->len; i++)
        set(facts, "members", class->fields->pdata[i], 8 * number_after(at, "offset_is ("));
    for (unsigned i = 0; signatures[i].name; i++)
        if (class->declared >> i & 1) {
            /* OBJ_TYPE_REF(function;(class)object->slot) */
            skip(at, "OBJ_TYPE_REF(");
            skip(at, ";(");
            set(facts, "virtuals", signatures[i].name, number_after(at, "->"));
        }
    bool by_reference = class->is_dynamic;
    if (!class->is_dynamic) {
        skip(at, "address_is (");
        by_reference = skip(at, "value")[-(int)strlen("&value")] != '&';
    }
    set(facts, NULL, "by_reference", by_reference);
}

/* The dump lists the parts depth first, and a virtual base's own only where it first occurs. */
static void read_bases(const char **at, const Class *class, bool is_whole, json_t *facts)
{
    for (unsigned i = 0; i < class->base_count; i++) {
        const Class *base = class->bases[i];
        g_autofree char *start = g_strconcat("\n", base->name, NULL);
        skip(at, start);
        skip(at, " (0x");
        skip(at, ") ");
        g_autofree char *line = g_strndup(*at, strcspn(*at, "\n"));
        if (strstr(line, "alternative-path"))
            continue;
        bool is_virtual = strstr(line, " virtual");
        g_autofree char *name =
            g_strdup_printf("(%sbase %s)", is_virtual ? "virtual " : "", base->name);
        if (is_whole || is_virtual)
            set(facts, "members", name, 8 * strtoll(line, NULL, 10));
        read_bases(at, base, false, facts);
    }
}

static void read_layout(const char *at, const Class *class, json_t *facts)
{
    set(facts, NULL, "size_bytes", number_after(&at, "size="));
    set(facts, NULL, "align_bytes", number_after(&at, "align="));
    json_int_t base_bytes = number_after(&at, "base size=");
    skip(&at, " (0x");
    set(facts, NULL, "base_bytes", g_str_has_prefix(skip(&at, ") "), "0 empty") ? 0 : base_bytes);
    read_bases(&at, class, true, facts);
}

/* Where the text goes on after each line that holds `mark`, by the name that ends that line. */
static GHashTable *index_lines(char *dump, const char *mark, const char *before_name)
{
    GHashTable *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char *line = dump, *end; (end = strchr(line, '\n')); line = end + 1)
        if (g_str_has_prefix(line + strspn(line, " <>0123456789abcdef"), mark)) {
            g_autofree char *copy = g_strndup(line, (gsize)(end - line));
            g_hash_table_insert(
                places, without_arguments(g_strrstr(copy, before_name) + strlen(before_name)), end);
        }
    return places;
}

static const char *place_of(GHashTable *places, const char *name)
{
    const char *place = g_hash_table_lookup(places, name);
    if (!place)
        die("g++ says nothing of %s", name);
    return place;
}

static void compile(const Setup *setup, const GPtrArray *classes, const char *folder)
{
    g_autoptr(GString) source = g_string_new("#define DEFINE\n#include \"classes.hpp\"\n"
                                             "void offset_is(long), address_is(void *);\n");
    for (guint i = 0; i < classes->len; i++)
        ask(source, classes->pdata[i], i);
    write_in(folder, "oracle.cc", source->str);
    run_in(folder, NULL,
           "%s-g++ -std=%s -w -Wno-psabi -pipe -gdwarf-5 -femit-class-debug-always "
           "-fno-access-control -fdump-lang-class=layouts -fdump-tree-original=functions %s "
           "-c oracle.cc",
           setup->triple, setup->standard, setup->skew ? setup->skew : "");
}

json_t *class_oracle(const Setup *setup, const GPtrArray *hierarchies, const char *folder)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    for (guint i = 0; i < hierarchies->len; i++)
        for (unsigned k = 0; k < ((Hierarchy *)hierarchies->pdata[i])->count; k++)
            g_ptr_array_add(classes, &((Hierarchy *)hierarchies->pdata[i])->classes[k]);
    compile(setup, classes, folder);
    g_autofree char *functions = read_text(folder, "functions");
    g_autofree char *layouts = read_text(folder, "layouts");
    g_autofree char *entries = NULL;
    run_in(folder, &entries, "readelf --debug-dump=info --dwarf-depth=4 oracle.o");
    g_autoptr(GHashTable) by_class = index_lines(layouts, "Class ", "Class ");
    g_autoptr(GHashTable) by_member = index_lines(entries, "DW_AT_name", ": ");
    json_t *all = json_object();
    const char *answers = functions;
    for (guint i = 0; i < classes->len; i++) {
        const Class *class = classes->pdata[i];
        json_t *facts = json_pack("{s{}s{}}", "members", "virtuals");
        json_object_set_new(all, class->name, facts);
        read_layout(place_of(by_class, class->name), class, facts);
        read_answers(&answers, class, facts);
        for (guint k = 0; k < class->bitfields->len; k++) {
            const char *at = place_of(by_member, class->bitfields->pdata[k]);
            set(facts, "members", class->bitfields->pdata[k],
                number_after(&at, "DW_AT_data_bit_offset:"));
        }
    }
    return all;
}
