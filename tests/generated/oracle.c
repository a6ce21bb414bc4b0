/* gcc's own answers, from the data that it emits: no debug information and none of abicheck's code.
 * A bit-field has no offsetof, so it is found in an object where only its bits are set. */
#include "generated/soak.h"
#include <string.h>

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
    if (setup->zig) {
        run_in(folder, NULL, "zig cc -target %s -Wno-everything -g0 %s -c types.c -o types.o",
               setup->zig, flag ? flag : "");
        return;
    }
    run_in(folder, NULL,
           "%s-gcc -w -Wno-psabi -Wno-packed-bitfield-compat -pipe -gdwarf-%u -g "
           "-fno-eliminate-unused-debug-types %s -c types.c",
           setup->triple, setup->dwarf_version, flag ? flag : "");
}

/* Each object starts with a mark, by which it is found in any format of object file. */
static const guint8 *find_mark(GBytes *object, const char *mark)
{
    const guint8 *found =
        memmem(g_bytes_get_data(object, NULL), g_bytes_get_size(object), mark, strlen(mark));
    if (!found)
        die("the object file lacks the mark %s", mark);
    return found;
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
    g_autofree char *source =
        g_strdup_printf("#include \"types.h\"\n"
                        "struct masks { char mark[16];\n%s} masks = {\"<masks of oracle\",\n%s};\n"
                        "struct { char mark[16]; unsigned long long all[%u]; } facts = {\"<facts "
                        "of oracle\", {\n%s}};\n",
                        members->str, values->str, questions.count, facts->str);
    write_in(folder, "types.c", source);
    compile(setup, folder, setup->skew);
    g_autoptr(GBytes) object = read_in(folder, "types.o");
    if (setup->skew)
        compile(setup, folder, NULL);

    GArray *figures = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autofree uint64_t *raw =
        g_memdup2(find_mark(object, "<facts of oracle") + 16, questions.count * sizeof(uint64_t));
    const guint8 *masks = find_mark(object, "<masks of oracle");
    for (guint i = 0; i < questions.count; i++) {
        uint64_t figure = setup->big_endian ? GUINT64_FROM_BE(raw[i]) : GUINT64_FROM_LE(raw[i]);
        g_array_append_val(figures, figure);
    }
    for (guint i = 0; i < bitfields->len; i++)
        find_bits(setup, masks,
                  &g_array_index(figures, uint64_t, g_array_index(bitfields, guint, i)));
    return figures;
}

void oracle_drop_refused(const Setup *setup, GPtrArray *samples, const char *folder)
{
    for (guint i = 0; i < samples->len; i++) {
        g_autofree char *mark = g_strdup_printf("#line 1 \"sample-%u\"\n", i);
        g_string_prepend(((Sample *)samples->pdata[i])->text, mark);
    }
    g_autofree char *header = samples_header(samples);
    write_in(folder, "all.c", header);
    g_autofree char *errors = NULL;
    run_in(folder, &errors,
           "sh -c 'zig cc -target %s -Wno-everything -ferror-limit=0 -c all.c -o all.o 2>&1'",
           setup->zig);
    for (guint i = samples->len; i-- > 0;) {
        GString *text = ((Sample *)samples->pdata[i])->text;
        g_string_erase(text, 0, strchr(text->str, '\n') + 1 - text->str);
        g_autofree char *place = g_strdup_printf("sample-%u:", i);
        if (strstr(errors, place))
            g_ptr_array_remove_index(samples, i);
    }
}
