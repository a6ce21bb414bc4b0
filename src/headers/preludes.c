#include "headers/preludes.h"

#include <string.h>

static void blank(char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text[i] = text[i] == '\n' ? '\n' : ' ';
}

static const Directive *directive_on(const Source *source, unsigned line)
{
    const char *start = source->text.start;
    for (const char *next; line-- > 1 && (next = strchr(start, '\n'));)
        start = next + 1;
    for (size_t i = 0; i < source->directive_count; i++)
        if (source->directives[i].line.start >= start)
            return &source->directives[i];
    return NULL;
}

const char *prelude_of(Arena *arena, Sources *sources, const Source *source, unsigned line,
                       const Strings *folders, PreludeKind kind)
{
    const Directive *last = line ? directive_on(source, line) : NULL;
    if (source->directive_count == 0)
        return "";
    last = last ? last : &source->directives[source->directive_count - 1];
    g_autoptr(GString) text = g_string_new_len(
        source->text.start, last->line.start + last->line.length - source->text.start);
    size_t code = 0;
    for (const Directive *directive = source->directives; directive <= last; directive++) {
        size_t start = (size_t)(directive->line.start - source->text.start);
        if (kind == PRELUDE_DIRECTIVES)
            blank(text->str + code, start - code);
        code = start + directive->line.length;
        /* A missing file in quotes is the project's, and may set any macro. */
        if (kind != PRELUDE_WHOLE && directive < last && directive->kind == DIRECTIVE_INCLUDE &&
            !directive->quoted && !include_is_computed(directive) &&
            !source_resolve(sources, source->path, directive, folders))
            blank(text->str + start, directive->line.length);
    }
    for (unsigned depth = 0; depth + (last->kind == DIRECTIVE_ENDIF) < last->depth; depth++)
        g_string_append(text, "\n#endif");
    return arena_printf(arena, "%s\n", text->str);
}
