#include "clang/retarget.h"

#include "clang/facts.h"
#include "clang/header_facts.h"

#include <string.h>

static void note_words(Setting *setting, Slice code)
{
    Lexer lexer = lexer_for_fragment(code);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_DIRECTIVE)
            note_words(setting, (Slice){token.text.start + 1, token.text.length - 1});
        g_autofree char *word =
            token.kind == TOKEN_WORD ? g_strndup(token.text.start, token.text.length) : NULL;
        const MacroSetting *macro = word ? g_hash_table_lookup(setting->macros, word) : NULL;
        if (macro)
            g_hash_table_add(setting->macros_seen, (void *)macro->name);
    }
}

/* Searching for a few names is quicker than reading every word. */
static void note_mentions(Setting *setting, const Source *source)
{
    enum {
        FEW = 32
    };
    if (g_hash_table_size(setting->macros) > FEW) {
        note_words(setting, source->text);
        return;
    }
    GHashTableIter each;
    char *name = NULL;
    for (g_hash_table_iter_init(&each, setting->macros);
         g_hash_table_iter_next(&each, (void **)&name, NULL);)
        if (!g_hash_table_contains(setting->macros_seen, name) && slice_holds(source->text, name))
            g_hash_table_add(setting->macros_seen, name);
}

static const MacroSetting *setting_for(const Setting *setting, const Directive *directive)
{
    char name[256];
    if ((directive->kind != DIRECTIVE_DEFINE && directive->kind != DIRECTIVE_UNDEF) ||
        directive->name.length >= sizeof name)
        return NULL;
    memcpy(name, directive->name.start, directive->name.length);
    name[directive->name.length] = '\0';
    return g_hash_table_lookup(setting->macros, name);
}

static void replace_line(GString *out, const Directive *directive, const char *value)
{
    g_string_append_printf(out, "#%s %.*s %s", value ? "define" : "undef",
                           (int)directive->name.length, directive->name.start, value ? value : "");
    for (size_t i = 0; i < directive->line.length; i++)
        if (directive->line.start[i] == '\n')
            g_string_append_c(out, '\n');
}

bool retarget_source(Setting *setting, const Flags *flags, const Source *source, Overlay *overlay,
                     bool *changed, GError **error)
{
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(NewValue));
    if (!facts_recompute(setting, flags, source, facts, error))
        return false;
    note_mentions(setting, source);
    if (flags->compiler)
        header_facts_expect(setting);
    if (setting_home_of(setting, source->path) == HOME_PROJECT)
        *changed |= header_facts_find_unwritten(setting, source);

    g_autoptr(GString) text = g_string_new("");
    const char *copied = source->text.start;
    guint next_fact = 0;
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        const NewValue *fact = NULL;
        if (next_fact < facts->len && g_array_index(facts, NewValue, next_fact).directive == i)
            fact = &g_array_index(facts, NewValue, next_fact++);
        const MacroSetting *macro = setting_for(setting, directive);
        if (!macro && !fact)
            continue;
        g_string_append_len(text, copied, directive->line.start - copied);
        replace_line(text, directive, macro ? macro->value : fact->value);
        copied = directive->line.start + directive->line.length;
    }
    if (copied != source->text.start) {
        g_string_append_len(text, copied, source->text.start + source->text.length - copied);
        overlay_set(overlay, source->path, (Slice){text->str, text->len});
        *changed = true;
    }
    return true;
}

bool retarget_arguments(Setting *setting, const Flags *flags, Strings *arguments, GError **error)
{
    g_autoptr(GString) text = g_string_new("/* generated */\n");
    EACH (const char, flag, flags->portable)
        if (g_str_has_prefix(flag, "-D") && !strpbrk(flag, "\n\\\"'/")) {
            size_t length = strcspn(flag, "=");
            g_string_append_printf(text, "#define %.*s %s\n", (int)length - 2, flag + 2,
                                   flag[length] ? flag + length + 1 : "1");
        }
    g_autoptr(Source) source = source_from_text("command line", (Slice){text->str, text->len});
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(NewValue));
    if (!facts_recompute(setting, flags, source, facts, error))
        return false;
    for (guint i = 0; i < facts->len; i++) {
        const NewValue *fact = &g_array_index(facts, NewValue, i);
        const Directive *directive = &source->directives[fact->directive];
        g_autofree char *name = g_strndup(directive->name.start, directive->name.length);
        if (setting_for(setting, directive))
            continue;
        strings_add(arguments, intern_take(g_strconcat("-U", name, NULL)));
        if (fact->value)
            strings_add(arguments, intern_take(g_strconcat("-D", name, "=", fact->value, NULL)));
    }
    return true;
}
