#include "headers/mentions.h"

#include "base/paths.h"
#include "headers/suspects.h"

static bool mentions(Lexer lexer, GHashTable *names)
{
    g_autoptr(GString) name = g_string_new("");
    for (Slice word; lexer_next_word(&lexer, &word);) {
        g_string_append_len(g_string_truncate(name, 0), word.start, (gssize)word.length);
        if (GPOINTER_TO_UINT(g_hash_table_lookup(names, name->str)) & (MARK_SIZED | MARK_TEMPLATE))
            return true;
    }
    return false;
}

/* Returns whether any is new. */
static bool add_macros(Sources *sources, const char *path, GHashTable *names)
{
    const Source *source = source_load(sources, path, NULL);
    guint known = g_hash_table_size(names);
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        if (line->kind == DIRECTIVE_DEFINE && mentions(lexer_for_fragment(line->body), names))
            g_hash_table_insert(names,
                                (void *)intern_take(g_strndup(line->name.start, line->name.length)),
                                GUINT_TO_POINTER(MARK_TEMPLATE));
    }
    return g_hash_table_size(names) > known;
}

void mentions_find(const HeaderJob *job, GHashTable *names, Strings *out)
{
    const HeaderRequest *request = job->request;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        EACH (const Reading, reading, request->readings)
            has_grown |= add_macros(request->sources, reading->header, names);
        EACH (const char, path, request->other_headers)
            has_grown |= add_macros(request->sources, path, names);
    }
    EACH (const char, path, request->other_headers) {
        const char *real = path_real(path);
        bool is_read = g_hash_table_contains(job->parsed, real) ||
                       g_hash_table_contains(job->replayed, real) ||
                       g_hash_table_contains(job->failures, path);
        const Source *source = is_read ? NULL : source_load(request->sources, path, NULL);
        if (source && mentions(lexer_for_file(source->text), names))
            strings_add(out, path);
    }
}
