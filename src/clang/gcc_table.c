#include "clang/gcc_table.h"

#include "base/shipped.h"
#include "base/words.h"
#include "clang/predefined.h"

#include <string.h>

/* The lines that hold for the triple and start with the prefix. Sets *listed if a heading names the
 * triple. */
static GPtrArray *lines_for(const char *triple, const char *prefix, bool *listed)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    bool holds = false;
    for (const char *line = shipped_text("gcc.table"); *line; line += strcspn(line, "\n") + 1) {
        if (line[0] == '[') {
            g_autofree char *triples = g_strndup(line + 1, strcspn(line + 1, "]"));
            bool named = is_one_of(triple, triples);
            holds = named || strcmp(triples, "all") == 0;
            if (named && listed)
                *listed = true;
        } else if (holds && strncmp(line, prefix, strlen(prefix)) == 0) {
            g_ptr_array_add(lines, g_strndup(line, strcspn(line, "\n")));
        }
    }
    return lines;
}

static gboolean names_clang(void *name, void *rest G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    return g_str_has_prefix(name, "__clang") || strcmp(name, "__llvm__") == 0;
}

bool gcc_table_describe(Compiler *compiler, GError **error)
{
    bool listed = false;
    g_autoptr(GPtrArray) definitions = lines_for(compiler->triple, "#define ", &listed);
    if (!listed && !predefined_add_all(compiler->triple, NULL, compiler->macros, error))
        return false;
    g_hash_table_foreach_remove(compiler->macros, names_clang, NULL);
    EACH (const char, line, definitions)
        if (listed || g_str_has_prefix(line, "#define __GNUC") ||
            g_str_has_prefix(line, "#define __VERSION__"))
            macros_apply_line(compiler->macros, line);
    g_autoptr(GPtrArray) operators = lines_for(compiler->triple, "operator ", NULL);
    EACH (const char, line, operators)
        strings_add(compiler->operators, strchr(line, ' ') + 1);
    g_autoptr(GPtrArray) headers = lines_for(compiler->triple, "header ", NULL);
    EACH (const char, line, headers)
        if (listed)
            strings_add(compiler->headers, strchr(line, ' ') + 1);
    return true;
}

/* The start of the table's line for a question. An attribute may be written __name__. */
static char *line_start_for(const char *question)
{
    int operator_length = (int)strcspn(question, "(");
    const char *name = question + operator_length + 1;
    int length = (int)strlen(name) - 1;
    if (!g_str_has_prefix(question, "__has_builtin") && length > 4 &&
        g_str_has_prefix(name, "__") && g_str_has_suffix(name, "__)")) {
        name += 2;
        length -= 4;
    }
    return g_str_has_prefix(question, "__has_cpp_attribute")
               ? g_strdup_printf("__has_attribute %.*s ", length, name)
               : g_strdup_printf("%.*s %.*s ", operator_length, question, length, name);
}

void gcc_table_answer(Compiler *compiler, const Strings *questions)
{
    g_autoptr(GPtrArray) lines = lines_for(compiler->triple, "__has_", NULL);
    EACH (const char, question, questions) {
        g_autofree char *start = line_start_for(question);
        size_t length = strlen(start);
        const char *answer = "0";
        EACH (const char, line, lines)
            if (strncmp(line, start, length) == 0)
                answer = g_intern_string(line + length);
        g_hash_table_insert(compiler->answers, (void *)question, (void *)answer);
    }
}

const char *gcc_table_openmp(void)
{
    g_autoptr(GPtrArray) lines = lines_for("all", "openmp ", NULL);
    return g_intern_string(strchr(lines->pdata[0], ' '));
}
