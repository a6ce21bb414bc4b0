/* Register classes against each target's gcc. Where gcc puts the arguments that follow a value
 * shows how many registers of each class the value took. */
#include "support/support.h"

#include <string.h>

static const char *const parts[] = {
    "int %s",
    "float %s",
    "long long %s",
    "double %s",
    "float %s[2]",
    "void *%s",
    "char %s",
    "struct { float a; int b; } %s",
    "double %s[2]",
    "struct { double a; long long b; } %s",
    "struct { double a; float b; } %s",
    "long double %s",
    "float %s[4]",
    "double %s[4]",
    "double %s[5]",
    "_Complex float %s",
    "_Complex double %s",
    "unsigned %s : 3",
    "_Complex int %s",
    "struct { float a; int : 32; } %s",
    "struct { float a; int : 0; float b; } %s",
    "struct { int : 0; double a; } %s",
    "struct { float a; int none[0]; } %s",
    "struct { double a; double none[0]; } %s",
    "struct { float a, b; float rest[]; } %s",
    "struct { double a; char rest[]; } %s",
    "struct { struct { } nothing; double a; } %s",
    "short %s __attribute__((vector_size(4)))",
    "float %s __attribute__((vector_size(4)))",
    "float %s __attribute__((vector_size(8)))",
    "int %s __attribute__((vector_size(8)))",
    "float %s __attribute__((vector_size(16)))",
};

/* Only pairs that keep their layout are compared: a filled hole, a union's second member, or
 * reserved room of another type. */
static guint write_side(const char *side, bool extended)
{
    GString *header = g_string_new(
        "#ifdef __powerpc__\n#define LAST __float128\n#else\n#define LAST int\n#endif\n");
    GString *source = g_string_new(text("#include \"%s.h\"\n", side));
    guint count = 0;
    for (int shape = 0; shape < 3; shape++)
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
            for (size_t j = 0; j < G_N_ELEMENTS(parts); j++, count++) {
                const char *keyword = shape == 1 ? "union" : "struct";
                const char *dots = count % 7 ? "" : ", ...";
                g_string_append_printf(
                    header,
                    "%1$s t%2$u { %3$s %4$s; %5$s; };\nvoid f%2$u(%1$s t%2$u, long, double, "
                    "LAST%6$s);\n",
                    keyword, count, shape == 0 ? "double first;" : "",
                    text(parts[shape == 2 && extended ? j : i], shape == 2 ? "reserved" : "kept"),
                    extended && shape < 2 ? text(parts[j], "added") : "", dots);
                g_string_append_printf(
                    source,
                    "void f%2$u(%1$s t%2$u value, long whole, double real, LAST last%3$s)\n"
                    "{ __asm__ volatile(\"@t%2$u %%0 %%1 %%2\" :: \"X\"(whole), \"X\"(real), "
                    "\"X\"(last)); }\n",
                    keyword, count, dots);
            }
    write_file(text("%s.h", side), header->str);
    write_file(text("%s.c", side), source->str);
    return count;
}

/* The registers that gcc names for each type; a stack slot's offset depends on the frame. */
static char **places(const char *triple, const char *side)
{
    return g_strsplit(must("%s-gcc -O2 -w -Wno-psabi -S %s.c -o - | grep '@t[0-9]' | "
                           "sed -E 's/-?[0-9]*\\(.[a-z0-9]*\\)|\\[[^]]*\\]/stack/g' | sort -V",
                           triple, side),
                      "\n", -1);
}

Test(registers, agree_with_gcc_on_every_target)
{
    guint count = write_side("old", false);
    write_side("new", true);
    for (size_t t = 0; t < TARGET_COUNT; t++) {
        const char *triple = targets[t].triple;
        char **before = places(triple, "old");
        char **after = places(triple, "new");
        cr_assert(g_strv_length(before) == count && g_strv_length(after) == count);
        Run run = diff("old.h new.h -t %s", triple);
        json_t *findings = json_object_get(parse_json(run), "findings");
        GHashTable *errors = g_hash_table_new(g_str_hash, g_str_equal);
        size_t i;
        json_t *finding;
        json_array_foreach (findings, i, finding)
            if (strcmp(string_at(finding, "severity"), "error") == 0)
                g_hash_table_insert(errors, (void *)string_at(finding, "subject"),
                                    (void *)string_at(finding, "rule"));
        GHashTable *of_width = g_hash_table_new(g_str_hash, g_str_equal);
        json_array_foreach (findings, i, finding)
            if (g_regex_match_simple(
                    "a float register.*not in a double|a double register, not in.* a float",
                    string_at(finding, "message"), 0, 0))
                g_hash_table_add(of_width, (void *)string_at(finding, "subject"));
        guint compared = 0;
        for (i = 0; i < count; i++) {
            const char *rule = g_hash_table_lookup(errors, text("t%zu", i));
            /* The arguments that follow do not show how wide a register's value is. */
            bool is_unseen = g_hash_table_contains(of_width, text("t%zu", i)) &&
                             strcmp(before[i], after[i]) == 0;
            if (is_unseen || (rule && strcmp(rule, "register-class") != 0))
                continue;
            compared++;
            cr_expect_eq(rule != NULL, strcmp(before[i], after[i]) != 0,
                         "%s: gcc gives %s, then %s, and abicheck %s for %s", triple, before[i],
                         after[i], rule ? rule : "no error",
                         must("grep -h ' t%zu {' old.h new.h | tr -d '\\n'", i));
        }
        if (t == 0)
            cr_expect(find_finding(run, "register-class", X86_64), "no pair changed registers");
        cr_expect_geq(compared, 100, "%s: only %u pairs keep their layout", triple, compared);
    }
}
