#include "generated/generator.h"

#include <string.h>

enum {
    MOST_RECORDS = 3,
    MOST_MEMBERS = 6,
    MOST_DEPTH = 2,
};

typedef struct {
    Sample *sample;
    const GByteArray *given;
    GRand *random;
    GStringChunk *strings;
    unsigned id, names;
} Maker;

typedef struct {
    const char *spelling;
    unsigned bits;    /* the widest bit-field on every target; 0 when it cannot be one */
    bool overaligned; /* perhaps beyond its size, and then there is no array of it */
    bool array;
} Kind;

static const Kind integers[] = {
    {.spelling = "char", .bits = 8},
    {.spelling = "int", .bits = 32},
    {.spelling = "long long", .bits = 64},
    {.spelling = "short", .bits = 16},
    {.spelling = "long", .bits = 32},
    {.spelling = "unsigned char", .bits = 8},
    {.spelling = "unsigned", .bits = 32},
    {.spelling = "unsigned long long", .bits = 64},
    {.spelling = "unsigned short", .bits = 16},
    {.spelling = "_Bool", .bits = 1},
    {.spelling = "widest", .bits = 64},
};

static const char preamble[] = "#include <stdarg.h>\n"
                               "#include <stddef.h>\n"
                               "#ifdef __SIZEOF_INT128__\n"
                               "typedef __int128 widest;\n"
                               "#else\n"
                               "typedef long long widest;\n"
                               "#endif\n"
                               "typedef void *pointer;\n"
                               "typedef int (*callback)(void);\n";

static unsigned pick(Maker *maker, unsigned count)
{
    GByteArray *made = maker->sample->choices;
    guint8 choice = 0;
    if (maker->given && made->len < maker->given->len)
        choice = maker->given->data[made->len] % count;
    else if (maker->random)
        choice = g_rand_int_range(maker->random, 0, (int)count);
    g_byte_array_append(made, &choice, 1);
    return choice;
}

static bool one_in(Maker *maker, unsigned count)
{
    return pick(maker, count) == count - 1;
}

#define PICK(maker, list) ((list)[pick(maker, G_N_ELEMENTS(list))])
#define ONE_OF(maker, ...) PICK(maker, ((const char *const[]){__VA_ARGS__}))
#define DECLARE(maker, ...) g_string_append_printf((maker)->sample->text, __VA_ARGS__)

G_GNUC_PRINTF(2, 3) static const char *say(Maker *maker, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return g_string_chunk_insert(maker->strings, text);
}

static const char *fresh(Maker *maker, const char *stem)
{
    return say(maker, "%s%u_%u", stem, maker->id, maker->names++);
}

static Kind any_kind(Maker *maker, unsigned depth);

static const char *compiler_test(Maker *maker)
{
    return ONE_OF(maker, "#ifdef __clang__", "#if __GNUC__ >= 5", "#ifndef __llvm__",
                  "#if __has_attribute(ext_vector_type)", "#ifdef __has_feature");
}

/* A small count: a literal, a macro that depends on the compiler, or another type's figure. */
static const char *any_count(Maker *maker, unsigned depth)
{
    if (!one_in(maker, 12))
        return ONE_OF(maker, "1", "2", "3", "4", "5", "7", "0");
    if (!one_in(maker, 4)) {
        const char *measure = ONE_OF(maker, "sizeof", "_Alignof", "__alignof__");
        return say(maker, "%s(%s) %% 7 + 1", measure, any_kind(maker, depth + 1).spelling);
    }
    const char *name = fresh(maker, "N");
    DECLARE(maker, "%s\n#define %s 2\n#else\n#define %s 5\n#endif\n", compiler_test(maker), name,
            name);
    return name;
}

static const char *aligned(Maker *maker, unsigned depth)
{
    if (one_in(maker, 12))
        return " __attribute__((aligned))";
    if (one_in(maker, 10))
        return say(maker, " __attribute__((aligned(__alignof__(%s))))",
                   any_kind(maker, depth + 1).spelling);
    return say(maker, " __attribute__((aligned(%u)))", 1U << pick(maker, 6));
}

static Kind enum_kind(Maker *maker)
{
    const char *name = fresh(maker, "e");
    const char *value =
        ONE_OF(maker, "1", "-1", "200", "-200", "70000", "0x80000000", "0x100000000");
    Kind kind = {say(maker, "enum %s", name), .bits = 32};
    const char *attribute = "";
    if (one_in(maker, 4)) {
        attribute = " __attribute__((packed))";
        kind.bits = 8;
    } else if (one_in(maker, 12)) {
        attribute = aligned(maker, MOST_DEPTH);
        kind.overaligned = true;
    }
    DECLARE(maker, "enum%s %s { %s_value = %s };\n", attribute, name, name, value);
    return kind;
}

static Kind typedef_kind(Maker *maker, Kind kind, unsigned depth)
{
    const char *name = fresh(maker, "d");
    const char *suffix = "";
    if (one_in(maker, 2)) {
        suffix = aligned(maker, depth);
        kind.overaligned = true;
    } else if (one_in(maker, 8)) {
        suffix = " __attribute__((packed))";
    }
    DECLARE(maker, "typedef %s %s%s;\n", kind.spelling, name, suffix);
    kind.spelling = name;
    return kind;
}

static Kind integer_kind(Maker *maker)
{
    Kind kind = one_in(maker, 8) ? enum_kind(maker) : PICK(maker, integers);
    return one_in(maker, 12) ? typedef_kind(maker, kind, MOST_DEPTH) : kind;
}

static Kind vector_kind(Maker *maker)
{
    const char *name = fresh(maker, "v");
    const char *element = ONE_OF(maker, "char", "int", "float", "short", "double", "long long");
    DECLARE(maker, "typedef %s %s __attribute__((vector_size(%u * sizeof(%s))));\n", element, name,
            1U << pick(maker, 4), element);
    return (Kind){.spelling = name};
}

static Kind derived_kind(Maker *maker, unsigned depth)
{
    Kind kind = any_kind(maker, depth + 1);
    const char *name = fresh(maker, "d");
    unsigned form = pick(maker, 8);
    if (form == 7) {
        kind.spelling = say(maker, "__typeof__(%s)", kind.spelling);
    } else if (form == 6) {
        DECLARE(maker, "typedef volatile %s %s;\n", kind.spelling, name);
        kind.spelling = name;
    } else if (form == 5 && !kind.overaligned) {
        const char *count = any_count(maker, depth);
        DECLARE(maker, "typedef %s %s[%s];\n", kind.spelling, name, count);
        kind = (Kind){name, .array = true};
    } else if (form >= 3 && !kind.array) {
        DECLARE(maker, "typedef _Atomic %s %s;\n", kind.spelling, name);
        kind.spelling = name;
    } else {
        kind = typedef_kind(maker, kind, depth);
    }
    return kind;
}

static Kind any_kind(Maker *maker, unsigned depth)
{
    const GArray *earlier = maker->sample->records;
    unsigned form = pick(maker, 32);
    if (form == 31)
        return vector_kind(maker);
    if (form == 30) {
        const char *name = ONE_OF(maker, "size_t", "wchar_t", "max_align_t", "va_list");
        return (Kind){name, .array = g_str_equal(name, "va_list")};
    }
    if (form >= 26 && depth <= MOST_DEPTH)
        return derived_kind(maker, depth);
    if (form >= 21 && earlier->len > 0) {
        const Record *record = &g_array_index(earlier, Record, pick(maker, earlier->len));
        return (Kind){.spelling = record->spelling};
    }
    if (form >= 15)
        return (Kind){.spelling =
                          ONE_OF(maker, "double", "float", "pointer", "callback", "long double",
                                 "_Complex float", "_Complex double", "_Complex long double")};
    return integer_kind(maker);
}

static void add_probe(Record *record, const char *prefix, const char *name, ProbeKind kind)
{
    Probe probe = {g_strconcat(prefix, name, NULL), kind};
    g_array_append_val(record->probes, probe);
}

static const char *member_attributes(Maker *maker)
{
    const char *packed = one_in(maker, 16) ? " __attribute__((packed))" : "";
    return say(maker, "%s%s", packed, one_in(maker, 14) ? aligned(maker, 0) : "");
}

static const char *record_attributes(Maker *maker)
{
    if (one_in(maker, 40))
        return ONE_OF(maker, " __attribute__((ms_struct))", " __attribute__((gcc_struct))",
                      " __attribute__((may_alias))");
    const char *packed = one_in(maker, 6) ? " __attribute__((packed))" : "";
    return say(maker, "%s%s", packed, one_in(maker, 10) ? aligned(maker, 0) : "");
}

static const char *bitfield(Maker *maker, Record *record, const char *prefix)
{
    Kind kind = integer_kind(maker);
    bool named = !one_in(maker, 4);
    const char *name = named ? fresh(maker, "m") : "";
    unsigned width = !named && one_in(maker, 2) ? 0
                     : one_in(maker, 8)         ? kind.bits
                                                : 1 + pick(maker, kind.bits);
    if (named)
        add_probe(record, prefix, name, PROBE_BITFIELD);
    return say(maker, "%s %s : %u%s;", kind.spelling, name, width, member_attributes(maker));
}

static const char *plain_member(Maker *maker, Record *record, const char *prefix)
{
    Kind kind = any_kind(maker, 0);
    const char *name = fresh(maker, "m");
    const char *bounds = "";
    for (int rank = 0; rank < 2 && !kind.overaligned && one_in(maker, 5); rank++)
        bounds = say(maker, "%s[%s]", bounds, any_count(maker, 0));
    const char *lead = "";
    /* _Alignas may not lower an alignment, and the strictest of several counts. A qualified
     * array has two alignments in gcc, so no operand is sure to be enough. */
    if (one_in(maker, 24) && !kind.array) {
        const char *least =
            one_in(maker, 3) ? any_kind(maker, 1).spelling : say(maker, "%u", 1U << pick(maker, 6));
        lead = say(maker, "_Alignas(%s) _Alignas(%s) ", least, kind.spelling);
    } else if (!kind.array && one_in(maker, 30)) {
        lead = "_Atomic ";
    }
    add_probe(record, prefix, name, PROBE_PLAIN);
    return say(maker, "%s%s %s%s%s;", lead, kind.spelling, name, bounds, member_attributes(maker));
}

static const char *members(Maker *maker, Record *record, const char *prefix, unsigned depth);

static const char *inner_record(Maker *maker, Record *record, const char *prefix, unsigned depth)
{
    const char *keyword = ONE_OF(maker, "struct", "union");
    const char *name = one_in(maker, 2) ? fresh(maker, "m") : "";
    if (*name) {
        add_probe(record, prefix, name, PROBE_PLAIN);
        prefix = say(maker, "%s%s.", prefix, name);
    }
    const char *body = members(maker, record, prefix, depth + 1);
    return say(maker, "%s {%s }%s %s;", keyword, body, record_attributes(maker), name);
}

static const char *members(Maker *maker, Record *record, const char *prefix, unsigned depth)
{
    const char *body = "";
    for (unsigned i = 0; i < MOST_MEMBERS - 2 * depth && pick(maker, i ? 6 : 50) > 0; i++) {
        unsigned form = pick(maker, 12);
        const char *member = form == 11 && depth < MOST_DEPTH
                                 ? inner_record(maker, record, prefix, depth)
                             : form >= 7 ? bitfield(maker, record, prefix)
                                         : plain_member(maker, record, prefix);
        body = say(maker, "%s %s", body, member);
    }
    return body;
}

static const char *flexible_member(Maker *maker, Record *record)
{
    Kind kind = any_kind(maker, 0);
    const char *name = fresh(maker, "m");
    add_probe(record, "", name, PROBE_FLEXIBLE);
    return say(maker, " %s %s[];", kind.overaligned ? "int" : kind.spelling, name);
}

static void add_record(Maker *maker)
{
    const char *name = fresh(maker, "rec");
    Record record = {g_strdup(name), .probes = g_array_new(FALSE, FALSE, sizeof(Probe))};
    bool is_union = one_in(maker, 5);
    bool tagged = !one_in(maker, 5);
    const char *keyword = is_union ? "union" : "struct";
    const char *body = members(maker, &record, "", 0);
    if (!is_union && record.probes->len > 0 && one_in(maker, 12))
        body = say(maker, "%s%s", body, flexible_member(maker, &record));
    const char *attributes = record_attributes(maker);
    unsigned pack = one_in(maker, 6) ? 1U << pick(maker, 5) : 0;

    if (pack)
        DECLARE(maker, "#pragma pack(push, %u)\n", pack);
    DECLARE(maker, "%s%s", tagged ? "" : "typedef ", keyword);
    record.head_at = maker->sample->text->len;
    DECLARE(maker, " %s {", tagged ? name : "");
    record.body_at = maker->sample->text->len;
    DECLARE(maker, "%s }%s %s;\n", body, attributes, tagged ? "" : name);
    if (pack)
        DECLARE(maker, "#pragma pack(pop)\n");
    record.spelling = tagged ? g_strdup_printf("%s %s", keyword, name) : g_strdup(name);
    g_array_append_val(maker->sample->records, record);
}

Sample *sample_new(unsigned id, const GByteArray *choices, GRand *random)
{
    Sample *sample = g_new(Sample, 1);
    *sample =
        (Sample){g_byte_array_new(), g_string_new(""), g_array_new(FALSE, FALSE, sizeof(Record))};
    Maker maker = {sample, choices, random, g_string_chunk_new(1024), id, 0};
    do
        add_record(&maker);
    while (sample->records->len < MOST_RECORDS && pick(&maker, 4) > 0);
    g_string_chunk_free(maker.strings);
    return sample;
}

void sample_free(Sample *sample)
{
    for (guint i = 0; i < sample->records->len; i++) {
        Record *record = &g_array_index(sample->records, Record, i);
        for (guint j = 0; j < record->probes->len; j++)
            g_free(g_array_index(record->probes, Probe, j).path);
        g_array_unref(record->probes);
        g_free(record->name);
        g_free(record->spelling);
    }
    g_array_unref(sample->records);
    g_byte_array_unref(sample->choices);
    g_string_free(sample->text, TRUE);
    g_free(sample);
}

GPtrArray *samples_new(guint32 seed, guint32 batch, unsigned record_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, batch}, 2);
    GPtrArray *samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    while (record_count > 0) {
        Sample *sample = sample_new(samples->len, NULL, random);
        if (sample->records->len > record_count) {
            sample_free(sample);
            continue;
        }
        record_count -= sample->records->len;
        g_ptr_array_add(samples, sample);
    }
    return samples;
}

char *samples_header(const GPtrArray *samples)
{
    GString *header = g_string_new(preamble);
    for (guint i = 0; i < samples->len; i++)
        g_string_append(header, ((const Sample *)samples->pdata[i])->text->str);
    return g_string_free(header, FALSE);
}
