#include "clang/unit.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/roles.h"
#include "clang/clamp.h"
#include "clang/compiler_choice.h"
#include "clang/facts.h"
#include "clang/replaying.h"
#include "clang/respelling.h"
#include "clang/retarget.h"

#include <inttypes.h>
#include <string.h>

Unit *unit_new(Setting *setting, const Flags *flags)
{
    Unit *unit = g_new(Unit, 1);
    *unit = (Unit){
        .arena = arena_new(),
        .setting = setting,
        .flags = flags,
        .by_clang = target_by_clang(setting->target, flags),
        .files = g_ptr_array_new(),
        .appendix = g_string_new(""),
        .options = CXTranslationUnit_SkipFunctionBodies,
        .overlay = overlay_new(setting),
        .arguments = g_ptr_array_new(),
        .fact_values = g_hash_table_new(NULL, NULL),
        .visited = g_hash_table_new(NULL, NULL),
        .replaced = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)source_free),
        .drop_machine_flags = !build_is_for(setting->target, flags),
    };
    /* The parser must find these however a macro spells their names. A source is named outright. */
    EACH (const char, path, setting->supplied) {
        const Source *source = source_load(setting->sources, path, NULL);
        if (source && !role_is_source(path_role(path)))
            overlay_set(unit->overlay, path, source->text);
    }
    return unit;
}

void unit_free(Unit *unit)
{
    g_clear_pointer(&unit->parsed, translation_free);
    g_ptr_array_unref(unit->files);
    g_string_free(unit->appendix, TRUE);
    overlay_free(unit->overlay);
    g_ptr_array_unref(unit->arguments);
    g_hash_table_unref(unit->visited);
    g_hash_table_unref(unit->fact_values);
    g_hash_table_unref(unit->replaced);
    arena_free(unit->arena);
    g_free(unit);
}

void unit_add_file(Unit *unit, const char *path, const char *text)
{
    strings_add_once(unit->files, setting_own_copy(unit->setting, path));
    if (!text)
        return;
    const char *real = path_real(path);
    Slice contents = {text, strlen(text)};
    overlay_set(unit->overlay, real, contents);
    g_hash_table_insert(unit->replaced, (void *)real, source_from_text(real, contents));
}

static bool is_one_source(const Unit *unit)
{
    return unit->files->len == 1 && role_is_source(path_role(unit->files->pdata[0]));
}

char *unit_main_text(const Unit *unit, const char *prefix)
{
    GString *text = g_string_new(CLAMP_DEFINITION);
    g_string_append(text, "#undef " OWN_LEVEL "\n#define " OWN_LEVEL " (__INCLUDE_LEVEL__ - 1)\n");
    EACH (const char, path, unit->files)
        g_string_append_printf(text, "#include \"%s%s\"\n", prefix, path);
    g_string_append(text, unit->appendix->str);
    return g_string_free(text, FALSE);
}

/* Gives the parser a file as another revision has it. The parser finds one that is not on disk only
 * by the path's exact spelling. */
static void show_replaced(Unit *unit, const char *path, const Source *source, bool *changed)
{
    const char *real = source ? source->path : path_real(path);
    if (source && !overlay_get(unit->overlay, real)) {
        overlay_set(unit->overlay, real, source->text);
        *changed = true;
    }
    const char *other = source ? path : real;
    if (overlay_get(unit->overlay, other) || (source && path_is_file(path)))
        return;
    g_autofree char *text = source ? g_strdup_printf("#include \"%s\"\n", real)
                                   : g_strdup_printf("#include_next <%s>\n", path_name(path));
    overlay_set(unit->overlay, other, (Slice){text, strlen(text)});
    *changed = true;
}

/* Retargets a file once. Sets *source to NULL when there is nothing new to look at. */
static bool visit(Unit *unit, const char *path, const Source **source, bool *changed,
                  GError **error)
{
    *source = NULL;
    Home home = setting_home_of(unit->setting, path);
    if (home == HOME_C_LIBRARY || home == HOME_WRONG_C_LIBRARY)
        return true;
    const Source *loaded = source_load(unit->setting->sources, path, NULL);
    if (source_is_replaced(unit->setting->sources, path))
        show_replaced(unit, path, loaded, changed);
    if (!loaded || !g_hash_table_add(unit->visited, (void *)loaded->path))
        return true;
    const Source *replacement = g_hash_table_lookup(unit->replaced, loaded->path);
    *source = replacement ? replacement : loaded;
    bool needed = replacement ? retarget_survey(unit->setting, replacement, changed)
                              : retarget_is_needed(unit->setting, path, loaded, changed);
    if (needed &&
        !retarget_source(unit->setting, unit->flags, *source, unit->overlay, changed, error))
        return false;
    *changed |= is_one_source(unit) && respell_include_level(*source, unit->overlay);
    return true;
}

/* Finds the config headers before the parse instead of after, and any macro that the parser must
 * not be left to expand. */
static bool replay_unit(Unit *unit, GError **error)
{
    g_autofree char *text = unit_main_text(unit, "");
    g_autoptr(GArray) replacements = g_array_new(FALSE, FALSE, sizeof(Replacement));
    g_array_append_val(replacements,
                       ((Replacement){g_intern_string(MAIN_FILE), {text, strlen(text)}}));
    bool changed = false;
    const Source *source = NULL;
    EACH (const char, path, unit->files) {
        if (!visit(unit, path, &source, &changed, error))
            return false;
        const GString *own = g_hash_table_contains(unit->replaced, path_real(path))
                                 ? overlay_get(unit->overlay, path_real(path))
                                 : NULL;
        if (own)
            g_array_append_val(replacements,
                               ((Replacement){path_real(path), {own->str, own->len}}));
    }
    unit->trace =
        setting_replay(unit->setting, unit->flags, MAIN_FILE, replacements, unit->arena, error);
    if (!unit->trace)
        return false;
    for (uint32_t i = 0; i < unit->trace->file_count; i++)
        if (!visit(unit, unit->trace->files[i]->path, &source, &changed, error))
            return false;
    if (!unit->by_clang)
        empty_copies(unit->setting->sources, unit->trace, unit->overlay);
    return true;
}

const char *unit_file_unlike_replay(const Unit *unit)
{
    g_autoptr(GHashTable) unmatched = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) parsed = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < unit->trace->file_count; i++)
        g_hash_table_add(unmatched, (void *)unit->trace->files[i]->real);
    g_hash_table_remove(unmatched, g_intern_string(MAIN_FILE));
    EACH (const char, path, unit->parsed->included) {
        const char *real = path_real(path);
        if (g_hash_table_add(parsed, (void *)real) && !g_hash_table_remove(unmatched, real))
            return real;
    }
    for (uint32_t i = 0; i < unit->trace->file_count; i++)
        if (g_hash_table_contains(unmatched, unit->trace->files[i]->real))
            return unit->trace->files[i]->real;
    return NULL;
}

static bool flags_were_refused(const Translation *parsed)
{
    EACH (const ParseError, error, parsed->errors)
        if (!error->file && error->fatal)
            return true;
    return false;
}

static bool parse_once(Unit *unit, GError **error)
{
    g_clear_pointer(&unit->parsed, translation_free);
    g_ptr_array_set_size(unit->arguments, 0);
    setting_add_flags(unit->setting, unit->flags, unit->arguments);
    if (!retarget_arguments(unit->setting, unit->flags, unit->arguments, error))
        return false;
    /* What -include names comes before the main file. */
    strings_add(unit->arguments, "-D" OWN_LEVEL "=__INCLUDE_LEVEL__");
    EACH (const OwnFact, fact, unit->setting->own_facts) {
        const char *value = g_hash_table_lookup(unit->fact_values, fact);
        strings_add(unit->arguments,
                    intern_take(g_strdup_printf("-D" OWN_FACT "%u=%s", fact_index,
                                                value ? value : fact->expression)));
    }
    g_autofree char *text = unit_main_text(unit, "");

    /* -march and its like enable types, so libclang gets them unless only gcc knows them. */
    if (!unit->drop_machine_flags && unit->flags->machine->len > 0) {
        g_autoptr(Strings) tuned = g_ptr_array_copy(unit->arguments, NULL, NULL);
        strings_add_all(tuned, unit->flags->machine);
        unit->parsed = translation_new(unit->setting, unit->flags, tuned, text, unit->overlay,
                                       unit->options, NULL);
        if (unit->parsed && !flags_were_refused(unit->parsed))
            return true;
        g_clear_pointer(&unit->parsed, translation_free);
        unit->drop_machine_flags = true;
    }
    unit->parsed = translation_new(unit->setting, unit->flags, unit->arguments, text, unit->overlay,
                                   unit->options, error);
    return unit->parsed != NULL;
}

/* A size in an #if must be a number. */
static bool needs_numbers(const Unit *unit)
{
    EACH (const ParseError, error, unit->parsed->errors)
        if (strstr(error->message, "macro 'sizeof'") || strstr(error->message, "macro '_Alignof'"))
            return unit->setting->own_facts->len > 0 && g_hash_table_size(unit->fact_values) == 0;
    return false;
}

/* Starts from the host's numbers, and measures the types again until no number changes. One that
 * has no answer is an expression again, and so an error where it is tested. */
static bool measure_own_facts(Unit *unit, GError **error)
{
    enum {
        ROUNDS = 4
    };
    const GPtrArray *facts = unit->setting->own_facts;
    gsize appendix_length = unit->appendix->len;
    EACH (OwnFact, fact, facts) {
        g_hash_table_insert(unit->fact_values, fact, (void *)fact->host_value);
        g_string_append_printf(unit->appendix, "enum { abicheck_%u = %s };\n", fact_index,
                               fact->expression);
    }
    g_autofree int64_t *answers = g_new(int64_t, facts->len);
    bool changed = true;
    for (int round = 0; changed && round < ROUNDS; round++) {
        if (!parse_once(unit, error))
            return false;
        facts_read_answers(unit->parsed, answers, facts->len);
        changed = false;
        EACH (OwnFact, fact, facts) {
            const char *before = g_hash_table_lookup(unit->fact_values, fact);
            const char *now = answers[fact_index] < 0
                                  ? fact->expression
                                  : intern_take(g_strdup_printf("%" PRId64, answers[fact_index]));
            changed |= answers[fact_index] >= 0 && now != before;
            g_hash_table_insert(
                unit->fact_values, fact,
                (void *)(now != before && round == ROUNDS - 1 ? fact->expression : now));
        }
    }
    g_string_truncate(unit->appendix, appendix_length);
    /* The parse that confirmed every number needs no repeating. */
    bool stands = !changed && unit->parsed->errors->len == 0;
    return stands || parse_once(unit, error);
}

bool unit_parse(Unit *unit, GError **error)
{
    EACH (const char, path, unit->files)
        if (strpbrk(path, "\"\r\n"))
            return fail(error,
                        "%s: an #include cannot name a path with a double quote or a line break\n"
                        "  rename the file or its folder",
                        path);
    if ((!unit->parsed && !facts_fit_library(unit->setting, unit->flags, error)) ||
        !replay_unit(unit, error))
        return false;
    for (bool changed = true, measured = false; changed || measured;) {
        if (changed && !parse_once(unit, error))
            return false;
        changed = false;
        const Source *source = NULL;
        EACH (const char, path, unit->parsed->included)
            if (!visit(unit, path, &source, &changed, error))
                return false;
        measured = !changed && needs_numbers(unit);
        if (measured && !measure_own_facts(unit, error))
            return false;
    }
    return true;
}

bool unit_has_read(const Unit *unit, const char *real)
{
    EACH (const char, path, unit->parsed->included)
        if (path_real(path) == real)
            return true;
    return false;
}

GPtrArray *unit_own_sources(const Unit *unit)
{
    GPtrArray *sources = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH (const char, path, unit->parsed->included) {
        const Source *source = setting_home_of(unit->setting, path) == HOME_C_LIBRARY
                                   ? NULL
                                   : source_load(unit->setting->sources, path, NULL);
        if (source && g_hash_table_add(seen, (void *)source))
            g_ptr_array_add(sources, (void *)source);
    }
    return sources;
}
