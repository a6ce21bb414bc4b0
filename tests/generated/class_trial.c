/* Compares the classes in abicheck's baselines of a batch of hierarchies with the oracle's. */
#include "generated/soak.h"

#include <string.h>

typedef struct {
    const Setup *setup;
    const char *folder;
    Reader reader;
    const json_t *gcc;
    Result result; /* the worst in the hierarchy at hand */
    GString *complaint;
} Trial;

/* Lists of objects, as one object by their names. */
static json_t *by_name(const json_t *list)
{
    json_t *found = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        const char *name = json_string_value(json_object_get(item, "name"));
        g_autofree char *plain =
            without_arguments(name + (g_str_has_prefix(name, "struct ") ? strlen("struct ") : 0));
        json_object_set(found, plain, item);
    }
    return found;
}

static void compile_object(const Setup *setup, const char *folder)
{
    if (!setup->skew && setup->dwarf_version == 5)
        run_in(folder, NULL, "ln oracle.o classes.o");
    else
        run_in(folder, NULL,
               "%s-g++ -std=%s -w -pipe -gdwarf-%u -femit-class-debug-always -DDEFINE "
               "-c -xc++ classes.hpp -o classes.o",
               setup->triple, setup->standard, setup->dwarf_version);
}

static json_t *read_types(const Trial *trial)
{
    g_autofree char *input = trial->reader == READER_DWARF
                                 ? g_strdup("classes.o")
                                 : g_strdup_printf("classes.hpp -t %s -- -std=%s",
                                                   trial->setup->triple, trial->setup->standard);
    run_in(trial->folder, NULL, "abicheck baseline -c none -j 1 --force -o read.json %s", input);
    g_autofree char *path = g_build_filename(trial->folder, "read.json", NULL);
    json_auto_t *baseline = json_load_file(path, 0, NULL);
    return by_name(json_object_get(baseline, "types"));
}

static void compare(Trial *trial, const Class *class, const char *subject, const json_t *ours,
                    const json_t *gcc)
{
    json_int_t value = json_is_true(ours) ? 1 : json_integer_value(ours);
    if (ours && gcc && value == json_integer_value(gcc))
        return;
    trial->result = DISAGREED;
    if (ours && gcc)
        g_string_append_printf(trial->complaint, "%s: %s is %lld, and g++ says %lld\n", class->name,
                               subject, value, json_integer_value(gcc));
    else
        g_string_append_printf(trial->complaint, "%s: %s is %s\n", class->name, subject,
                               ours ? "unknown to g++" : "missing");
}

static void compare_figure(Trial *trial, const Class *class, const json_t *type, const char *key)
{
    compare(trial, class, key, json_object_get(type, key),
            json_object_get(json_object_get(trial->gcc, class->name), key));
}

static void compare_parts(Trial *trial, const Class *class, const json_t *type, const char *group,
                          const char *figure)
{
    json_auto_t *ours = by_name(json_object_get(type, group));
    json_t *gcc = json_object_get(json_object_get(trial->gcc, class->name), group);
    json_object_del(ours, "(vtable pointer)");
    const char *name;
    json_t *part;
    json_object_foreach (ours, name, part)
        if (json_object_get(part, "unplaced") || !json_object_get(part, figure))
            trial->result = MAX(trial->result, REFUSED);
        else
            compare(trial, class, name, json_object_get(part, figure), json_object_get(gcc, name));
    json_object_foreach (gcc, name, part)
        if (!json_object_get(ours, name))
            compare(trial, class, name, NULL, part);
}

static void judge(Trial *trial, const Class *class, const json_t *type)
{
    const json_t *gcc = json_object_get(trial->gcc, class->name);
    if (json_object_get(type, "unknown")) {
        trial->result = MAX(trial->result, REFUSED);
        return;
    }
    compare_figure(trial, class, type, "size_bytes");
    if (trial->reader == READER_HEADERS || json_object_get(type, "align_stated_bytes"))
        compare_figure(trial, class, type, "align_bytes");
    else if (json_equal(json_object_get(type, "align_bytes"), json_object_get(gcc, "align_bytes")))
        trial->result = MAX(trial->result, AGREED_BY_INFERENCE);
    else
        trial->result = MAX(trial->result, MISINFERRED);
    /* Debug information does not show all that decides whether tail padding is reused. */
    if (trial->reader == READER_HEADERS)
        compare_figure(trial, class, type, "base_bytes");
    compare(trial, class, "by_reference", json_boolean(json_object_get(type, "by_reference")),
            json_object_get(gcc, "by_reference"));
    compare_parts(trial, class, type, "members", "offset_bits");
    compare_parts(trial, class, type, "virtuals", "slot");
}

static Tally tally_reader(Trial *trial, const GPtrArray *hierarchies)
{
    Tally tally = {.complaints = g_new0(char *, hierarchies->len),
                   .sample_count = hierarchies->len};
    json_auto_t *types = read_types(trial);
    for (guint i = 0; i < hierarchies->len; i++) {
        const Hierarchy *hierarchy = hierarchies->pdata[i];
        g_autoptr(GString) complaint = g_string_new(hierarchy->text->str);
        trial->complaint = complaint;
        trial->result = AGREED;
        for (unsigned k = 0; k < hierarchy->count; k++)
            judge(trial, &hierarchy->classes[k],
                  json_object_get(types, hierarchy->classes[k].name));
        tally.counts[trial->result]++;
        if (trial->result == DISAGREED)
            tally.complaints[i] = g_strdup(complaint->str);
    }
    return tally;
}

void class_trial_run(const Setup *setup, const GPtrArray *hierarchies, Tally tallies[READER_COUNT])
{
    g_autofree char *folder = g_dir_make_tmp("abicheck-soak-XXXXXX", NULL);
    if (!folder)
        die("cannot make a temporary folder");
    g_autofree char *header = hierarchies_header(hierarchies);
    write_in(folder, "classes.hpp", header);
    json_auto_t *gcc = class_oracle(setup, hierarchies, folder);
    compile_object(setup, folder);
    for (Reader reader = setup->first_reader; reader < READER_COUNT; reader++)
        tallies[reader] = tally_reader(
            &(Trial){.setup = setup, .folder = folder, .reader = reader, .gcc = gcc}, hierarchies);
    g_autofree char *quoted = g_shell_quote(folder);
    run_in(NULL, NULL, "rm -r %s", quoted);
}
