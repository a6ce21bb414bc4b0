/* gcc's own answers, from the data that it emits: no debug information and none of abicheck's code.
 * A bit-field has no offsetof, so it is found in an object where only its bits are set. */
#include "generated/soak.h"

typedef struct {
    GString *facts, *mask_members, *mask_values;
    GArray *bitfields; /* guint: the index of each one's first fact */
    guint count;
} Questions;

static void ask(Questions *questions, const Record *record)
{
    const char *type = record->spelling;
    g_string_append_printf(questions->facts, "sizeof(%s), _Alignof(%s),\n", type, type);
    questions->count += 2;
    for (guint i = 0; i < record->probes->len; i++, questions->count += 2) {
        const Probe *probe = &g_array_index(record->probes, Probe, i);
        if (probe->kind == PROBE_BITFIELD) {
            g_string_append_printf(questions->mask_members, "%s at%u;\n", type, questions->count);
            g_string_append_printf(questions->mask_values, "{.%s = -1},\n", probe->path);
            g_string_append_printf(questions->facts, "offsetof(struct masks, at%u), sizeof(%s),\n",
                                   questions->count, type);
            g_array_append_val(questions->bitfields, questions->count);
            continue;
        }
        g_string_append_printf(questions->facts, "8 * offsetof(%s, %s), ", type, probe->path);
        if (probe->kind == PROBE_FLEXIBLE)
            g_string_append(questions->facts, "0,\n");
        else
            g_string_append_printf(questions->facts, "8 * sizeof(((%s *)0)->%s),\n", type,
                                   probe->path);
    }
}

/* Turns the place of a mask, in bytes, into the place of its set bits. */
static void find_bits(const Setup *setup, const guint8 *masks, uint64_t figures[2])
{
    const guint8 *mask = masks + figures[0];
    uint64_t bits = figures[1] * 8;
    figures[0] = figures[1] = 0;
    for (uint64_t bit = 0; bit < bits; bit++)
        if (mask[bit / 8] >> (setup->big_endian ? 7 - bit % 8 : bit % 8) & 1 && figures[1]++ == 0)
            figures[0] = bit;
}

static void compile(const Setup *setup, const char *folder, const char *flag)
{
    run_in(folder, NULL,
           "%s-gcc -w -Wno-psabi -Wno-packed-bitfield-compat -pipe -gdwarf-%u -g "
           "-fno-eliminate-unused-debug-types %s -c types.c",
           setup->triple, setup->dwarf_version, flag ? flag : "");
}

GArray *oracle_figures(const Setup *setup, const GPtrArray *samples, const char *folder)
{
    g_autoptr(GString) facts = g_string_new("");
    g_autoptr(GString) members = g_string_new("");
    g_autoptr(GString) values = g_string_new("");
    g_autoptr(GArray) bitfields = g_array_new(FALSE, FALSE, sizeof(guint));
    Questions questions = {facts, members, values, bitfields, 0};
    for (guint i = 0; i < samples->len; i++) {
        const GArray *records = ((const Sample *)samples->pdata[i])->records;
        for (guint j = 0; j < records->len; j++)
            ask(&questions, &g_array_index(records, Record, j));
    }
    g_autofree char *source = g_strdup_printf(
        "#include \"types.h\"\n"
        "struct masks { char first;\n%s} masks __attribute__((section(\".masks\"))) = {1,\n%s};\n"
        "unsigned long long facts[] __attribute__((section(\".facts\"))) = {\n%s};\n",
        members->str, values->str, facts->str);
    write_in(folder, "types.c", source);
    compile(setup, folder, setup->skew);
    run_in(folder, NULL,
           "%s-objcopy --dump-section .facts=facts --dump-section .masks=masks types.o copy.o",
           setup->triple);
    if (setup->skew)
        compile(setup, folder, NULL);

    g_autoptr(GBytes) answers = read_in(folder, "facts");
    g_autoptr(GBytes) masks = read_in(folder, "masks");
    if (g_bytes_get_size(answers) != questions.count * sizeof(uint64_t))
        die("%s/facts does not hold %u figures", folder, questions.count);
    GArray *figures = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    const uint64_t *raw = g_bytes_get_data(answers, NULL);
    for (guint i = 0; i < questions.count; i++) {
        uint64_t figure = setup->big_endian ? GUINT64_FROM_BE(raw[i]) : GUINT64_FROM_LE(raw[i]);
        g_array_append_val(figures, figure);
    }
    for (guint i = 0; i < bitfields->len; i++)
        find_bits(setup, g_bytes_get_data(masks, NULL),
                  &g_array_index(figures, uint64_t, g_array_index(bitfields, guint, i)));
    return figures;
}
