#include "clang/retarget.h"

#include "clang/description.h"
#include "clang/facts.h"
#include "clang/header_facts.h"
#include "clang/respelling.h"

#include <string.h>

static const MacroSetting *setting_named(const Setting *setting, Slice word)
{
    char name[256];
    if (word.length >= sizeof name)
        return NULL;
    memcpy(name, word.start, word.length);
    name[word.length] = '\0';
    return g_hash_table_lookup(setting->macros, name);
}

static void note_mentions(Setting *setting, const Source *source)
{
    bool may_mention = false;
    GHashTableIter each;
    const char *name = NULL;
    for (g_hash_table_iter_init(&each, setting->macros_unseen);
         !may_mention && g_hash_table_iter_next(&each, (void **)&name, NULL);)
        may_mention = slice_holds(source->text, name);
    Lexer lexer = lexer_for_file(source->text);
    for (Slice word; may_mention && lexer_next_word(&lexer, &word);) {
        const MacroSetting *macro = setting_named(setting, word);
        if (macro)
            g_hash_table_remove(setting->macros_unseen, macro->name);
    }
}

static const MacroSetting *setting_for(const Setting *setting, const Directive *directive)
{
    return directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF
               ? setting_named(setting, directive->name)
               : NULL;
}

static char *respelled(const Setting *setting, const Flags *flags, const Directive *directive)
{
    const Compiler *compiler = directive_may_need_respelling(directive)
                                   ? compiler_for(setting->target, flags, NULL)
                                   : NULL;
    return compiler ? directive_respelled(compiler, directive) : NULL;
}

static void replace_line(GString *out, const Directive *directive, const char *value)
{
    g_string_append_printf(out, "#%s %.*s %s", value ? "define" : "undef",
                           (int)directive->name.length, directive->name.start, value ? value : "");
    for (size_t i = 0; i < directive->line.length; i++)
        if (directive->line.start[i] == '\n')
            g_string_append_c(out, '\n');
}

bool retarget_survey(Setting *setting, const Source *source, bool *changed)
{
    note_mentions(setting, source);
    if (setting_home_of(setting, source->path) == HOME_PROJECT)
        *changed |= header_facts_find_unwritten(setting, source);
    for (size_t i = 0; i < source->directive_count; i++)
        if (setting_for(setting, &source->directives[i]) ||
            directive_may_need_respelling(&source->directives[i]))
            return true;
    return facts_are_in(setting, source);
}

bool retarget_is_needed(Setting *setting, const char *path, const Source *source, bool *changed)
{
    void *is_needed = NULL;
    if (!g_hash_table_lookup_extended(setting->surveyed, source, NULL, &is_needed)) {
        Home home = setting_home_of(setting, path);
        is_needed = GINT_TO_POINTER(home != HOME_C_LIBRARY && home != HOME_WRONG_C_LIBRARY &&
                                    retarget_survey(setting, source, changed));
        g_hash_table_insert(setting->surveyed, (void *)source, is_needed);
    }
    return is_needed != NULL;
}

bool retarget_source(Setting *setting, const Flags *flags, const Source *source, Overlay *overlay,
                     bool *changed, GError **error)
{
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(NewValue));
    if (!facts_recompute(setting, flags, source, facts, error))
        return false;

    g_autoptr(GString) text = g_string_new("");
    const char *copied = source->text.start;
    guint next_fact = 0;
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        const NewValue *fact = NULL;
        if (next_fact < facts->len && g_array_index(facts, NewValue, next_fact).directive == i)
            fact = &g_array_index(facts, NewValue, next_fact++);
        const MacroSetting *macro = setting_for(setting, directive);
        g_autofree char *line = respelled(setting, flags, directive);
        if (!macro && !fact && !line)
            continue;
        g_string_append_len(text, copied, directive->line.start - copied);
        if (macro || fact)
            replace_line(text, directive, macro ? macro->value : fact->value);
        else
            g_string_append(text, line);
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
    flags_write_macros(text, flags);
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
