#include "plan/preludes.h"

#include <string.h>

/* Whether a macro from a missing file could change the header. */
static bool has_conditions(const Source *header)
{
    size_t first = header->guard.length > 0;
    for (size_t i = first; i < header->directive_count; i++) {
        Slice line = header->directives[i].line;
        if (header->directives[i].kind == DIRECTIVE_IF && !slice_holds(line, "__cplusplus"))
            return true;
    }
    return false;
}

static void blank(char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text[i] = text[i] == '\n' ? '\n' : ' ';
}

/* Of a source in another language, only the preprocessor's lines can be read as C. */
static void keep_directives(GString *text, const Source *source, const Directive *last)
{
    size_t from = 0;
    for (const Directive *directive = source->directives; directive <= last; directive++) {
        size_t start = (size_t)(directive->line.start - source->text.start);
        blank(text->str + from, start - from);
        from = start + directive->line.length;
    }
}

Strings *user_preludes(Workspace *workspace, const User *user, const Flags *flags,
                       const char *header)
{
    Arena *arena = workspace->arena;
    Sources *sources = workspace->sources;
    const Source *source = source_load(sources, user->source, NULL);
    const Source *included = source_load(sources, header, NULL);
    const Directive *last = &source->directives[user->include];
    g_autoptr(GString) text = g_string_new_len(
        source->text.start, last->line.start + last->line.length - source->text.start);
    for (unsigned depth = 0; depth < last->depth; depth++)
        g_string_append(text, "\n#endif");
    g_string_append_c(text, '\n');
    bool is_read = !user->compile->is_cxx || compile_reads_cxx(user->compile, user->source);
    Strings *preludes = arena_list(arena);
    if (is_read)
        g_ptr_array_add(preludes, (void *)arena_string(arena, text->str));
    /* C++ that needs a library which the target lacks may still set the header's macros. */
    if (user->compile->is_cxx)
        keep_directives(text, source, last);
    /* What is not in the project's folders is the system's, or is yet to be generated. */
    for (const Directive *directive = source->directives; directive < last; directive++) {
        if (directive->kind != DIRECTIVE_INCLUDE ||
            source_resolve(sources, user->source, directive, flags->include_folders) ||
            (directive->quoted && (!included || has_conditions(included))))
            continue;
        blank(text->str + (directive->line.start - source->text.start), directive->line.length);
    }
    if (preludes->len == 0 || strcmp(text->str, preludes->pdata[0]) != 0)
        g_ptr_array_add(preludes, (void *)arena_string(arena, text->str));
    return preludes;
}
