/* What must hold of `diff` for any types: these are generated. */
#include "generated/generator.h"
#include "support/support.h"

#include <string.h>

enum {
    SEED = 1,
    RECORD_COUNT = 120,
};

/* Changes the last record of a sample, which no other holds; false where it does not apply. */
typedef bool Mutate(GString *source, const Record *record);

typedef struct {
    Mutate *mutate;
    const char *verdict, *rule; /* NULL for any rule that is an error */
} Mutation;

static bool grow(GString *source, const Record *record)
{
    return g_string_insert(source, (gssize)record->body_at, " char grown[1 << 20];");
}

static bool align_further(GString *source, const Record *record)
{
    /* Of several, gcc takes the last. */
    if (strstr(source->str + record->body_at, "aligned"))
        return false;
    return g_string_insert(source, (gssize)record->head_at, " __attribute__((aligned(4096)))");
}

static bool change_kind(GString *source, const Record *record)
{
    if (!g_str_has_prefix(record->spelling, "union"))
        return false;
    gssize keyword = (gssize)(record->head_at - strlen("union"));
    return g_string_insert(g_string_erase(source, keyword, strlen("union")), keyword, "struct");
}

static bool rename_member(GString *source, const Record *record)
{
    if (record->probes->len == 0)
        return false;
    const char *name = g_array_index(record->probes, Probe, 0).path;
    g_autoptr(GRegex) word = g_regex_new(text("\\b%s\\b", name), 0, 0, NULL);
    return g_string_assign(source, g_regex_replace(word, source->str, -1, 0, "renamed", 0, NULL));
}

static bool add_function(GString *source, const Record *record)
{
    g_string_append_printf(source, "void %s_added(%s *it);\n", record->name, record->spelling);
    return true;
}

/* Returns the names of the changed records. */
static GPtrArray *write_header(const char *path, unsigned batch, Mutate *mutate)
{
    GPtrArray *samples = samples_new(SEED, batch, RECORD_COUNT);
    GPtrArray *changed = g_ptr_array_new();
    for (guint i = 0; mutate && i < samples->len; i += 2) {
        Sample *sample = samples->pdata[i];
        const Record *last = &g_array_index(sample->records, Record, sample->records->len - 1);
        if (mutate(sample->text, last))
            g_ptr_array_add(changed, last->name);
    }
    write_file(path, samples_header(samples));
    return changed;
}

static json_t *findings_of(Run run)
{
    return json_object_get(parse_json(run), "findings");
}

/* A baseline keeps no places. */
static const char *without_places(Run run)
{
    json_t *findings = findings_of(run);
    GPtrArray *lines = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        json_object_del(finding, "file");
        json_object_del(finding, "line");
        g_ptr_array_add(lines, json_dumps(finding, JSON_SORT_KEYS));
    }
    g_ptr_array_add(lines, NULL);
    write_file("findings", g_strjoinv("\n", (char **)lines->pdata));
    return must("sort findings");
}

static void expect_findings_on(Run run, const GPtrArray *changed, const Mutation *mutation)
{
    GHashTable *named = g_hash_table_new(g_str_hash, g_str_equal);
    const json_t *findings = findings_of(run);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (mutation->rule ? g_str_equal(string_at(finding, "rule"), mutation->rule)
                           : g_str_equal(string_at(finding, "severity"), "error"))
            g_hash_table_add(
                named, g_regex_split_simple("\\.|_added", string_at(finding, "subject"), 0, 0)[0]);
    }
    for (guint i = 0; i < changed->len; i++)
        cr_expect(g_hash_table_remove(named, changed->pdata[i]), "nothing is said of %s:\n%s",
                  (char *)changed->pdata[i], must("grep -w %s new.h", (char *)changed->pdata[i]));
    cr_expect_eq(g_hash_table_size(named), 0, "%s did not change",
                 (char *)g_hash_table_get_keys(named)->data);
}

static void expect_mutation(unsigned batch, const char *target, Mutation mutation)
{
    write_header("old.h", batch, NULL);
    const GPtrArray *changed = write_header("new.h", batch, mutation.mutate);
    cr_assert_gt(changed->len, 0);
    Run run = diff("old.h new.h -t %s", target);
    cr_expect_str_eq(verdict_of(run, target), mutation.verdict, "%s", run.out);
    expect_status(run, g_str_equal(mutation.verdict, "breaking"));
    expect_findings_on(run, changed, &mutation);

    must("abicheck baseline old.h -t %1$s -o old.json && abicheck baseline new.h -t %1$s -o "
         "new.json",
         target);
    expect_text(without_places(diff("old.json new.h")), without_places(run));
    expect_text(without_places(diff("old.json new.json")), without_places(run));
}

Test(diff_properties, growth_breaks)
{
    expect_mutation(0, X86_64, (Mutation){grow, "breaking", NULL});
}

Test(diff_properties, more_alignment_breaks)
{
    expect_mutation(1, "arm-linux-gnueabihf", (Mutation){align_further, "breaking", NULL});
}

Test(diff_properties, union_made_struct_breaks)
{
    expect_mutation(2, "aarch64-linux-gnu", (Mutation){change_kind, "breaking", "type-changed"});
}

Test(diff_properties, renamed_member_is_compatible)
{
    expect_mutation(3, "s390x-linux-gnu", (Mutation){rename_member, "compatible", "source-break"});
}

Test(diff_properties, added_function_is_compatible)
{
    expect_mutation(4, I686, (Mutation){add_function, "compatible", "added"});
}

static bool export_object(GString *source, const Record *record)
{
    g_string_append_printf(source, "%s %s_object;\n", record->spelling, record->name);
    return true;
}

Test(diff_properties, diff_with_itself_is_empty)
{
    write_header("api.h", 5, export_object);
    must("gcc -w -g -shared -fPIC -include api.h -x c /dev/null -o api.so");
    must("abicheck baseline api.h -t x86_64 -o header.json && abicheck baseline api.so -o so.json");
    const char *pairs[] = {"api.h api.h",   "header.json api.h", "api.h header.json",
                           "api.so api.so", "so.json api.so",    "so.json so.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        Run run = diff("%s -t x86_64", pairs[i]);
        expect_status(run, 0);
        cr_expect_str_eq(verdict_of(run, X86_64), "same", "%s", run.command);
        expect_text(without_places(run), "");
    }
}

Test(diff_properties, an_old_program_misbehaves_only_after_a_break_or_an_assumption)
{
    expect_has(must("clients 300 1 " X86_64), ", 0 missed;");
}

Test(diff_properties, an_old_cxx_program_misbehaves_only_after_a_break_and_harmless_changes_pass)
{
    Run run = shell("cxx-clients 100 1 " X86_64);
    expect_status(run, 0);
    expect_has(run.out, ", 0 missed;");
}
