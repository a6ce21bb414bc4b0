#include "clang/replaying.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "clang/description.h"
#include "clang/facts.h"
#include "clang/pose.h"
#include "clang/retarget.h"
#include "clang/view.h"

#include <string.h>
#include <sys/stat.h>

/* A compiler under the flags that change what it predefines, or what its C library answers. */
typedef struct {
    Setting *setting;
    const Flags *flags; /* the first of those */
    Compiler *compiler;
    Strings *arguments;  /* that name the system's folders */
    Overlay *overlay;    /* the parser's own files, and those that have been retargeted */
    GHashTable *answers; /* a question -> its value (int64_t), or NULL */
    Replayer *replayer;
    GError *problem; /* of the current replay */
} Dialect;

typedef struct {
    Dialect *dialect;
    const ReplayCommand *command;
    guint unwritten_count; /* the setting's, when it was made */
} Prepared;

static bool exists(void *context, const char *path)
{
    Dialect *dialect = context;
    if (overlay_get(dialect->overlay, path) || source_exists(dialect->setting->sources, path) ||
        g_str_equal(path, "/dev/null"))
        return true;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode) &&
        !dialect->problem)
        fail(&dialect->problem,
             "an include leads to %s, which is a pipe or a device and may never end\n"
             "  include a regular file",
             path);
    return false;
}

/* A size of one of the project's own types is not known before a parse, so the host's stands in. */
static void fill_in_own_facts(const Setting *setting, GString *text)
{
    for (guint i = setting->own_facts->len; i-- > 0;) {
        g_autofree char *name = g_strdup_printf(OWN_FACT "%u", i);
        g_string_replace(text, name, ((const OwnFact *)setting->own_facts->pdata[i])->host_value,
                         0);
    }
}

static Slice read_text(void *context, const char *path)
{
    Dialect *dialect = context;
    Setting *setting = dialect->setting;
    const Source *source = NULL;
    GString *text = overlay_get(dialect->overlay, path);
    if (!text && g_str_equal(path, "/dev/null"))
        return (Slice){"", 0};
    if (!text && !(source = source_load(setting->sources, path, NULL)))
        return (Slice){0};
    bool changed = false;
    if (!text && !dialect->problem && retarget_is_needed(setting, path, source, &changed) &&
        retarget_source(setting, dialect->flags, source, dialect->overlay, &changed,
                        &dialect->problem) &&
        (text = overlay_get(dialect->overlay, source->path)))
        fill_in_own_facts(setting, text);
    return text ? (Slice){text->str, text->len} : source->text;
}

/* The compiler has been asked the usual questions. For any other, the parser finds out. */
static const int64_t *ask(Dialect *dialect, const char *question)
{
    Setting *setting = dialect->setting;
    int64_t *value = ARENA_NEW(setting->arena, int64_t);
    if (pose_known_answer(dialect->compiler, question, value))
        return value;
    g_autofree char *text =
        g_strdup_printf("#if %1$s\n#endif\nenum { abicheck_0 = %1$s };\n", question);
    g_autoptr(Strings) arguments = facts_probe_flags(setting, dialect->flags);
    g_autoptr(Overlay) overlay = overlay_new(setting);
    g_autoptr(Translation) parsed =
        translation_new(setting, dialect->flags, arguments, text, overlay, 0, NULL);
    if (parsed)
        facts_read_answers(parsed, value, 1);
    return parsed && *value >= 0 ? value : NULL;
}

static bool answer(void *context, const char *question, int64_t *value)
{
    Dialect *dialect = context;
    const int64_t *known = NULL;
    if (!g_hash_table_lookup_extended(dialect->answers, question, NULL, (void **)&known)) {
        known = ask(dialect, question);
        g_hash_table_insert(dialect->answers, (void *)g_intern_string(question), (void *)known);
    }
    *value = known ? *known : 0;
    return known != NULL;
}

static GHashTable *virtual_names(const Dialect *dialect)
{
    Setting *setting = dialect->setting;
    GHashTable *names = arena_table(setting->arena, g_str_hash, g_str_equal);
    g_autoptr(Strings) paths = g_ptr_array_new();
    sources_list_replaced(setting->sources, paths);
    strings_add_all(paths, setting->supplied);
    GHashTableIter each;
    const char *path = NULL;
    for (g_hash_table_iter_init(&each, dialect->overlay->texts);
         g_hash_table_iter_next(&each, (void **)&path, NULL);)
        strings_add(paths, path);
    EACH (const char, each_path, paths)
        for (const char *part = each_path; (part = strchr(part, '/'));)
            g_hash_table_add(names, (void *)path_name(++part));
    return names;
}

static Dialect *dialect_new(Setting *setting, const Flags *flags, Compiler *compiler,
                            GError **error)
{
    Arena *arena = setting->arena;
    Dialect *dialect = ARENA_NEW(arena, Dialect);
    *dialect = (Dialect){setting,
                         flags,
                         compiler,
                         arena_list(arena),
                         arena_own(arena, overlay_new(setting), (GDestroyNotify)overlay_free),
                         .answers = arena_table(arena, g_str_hash, g_str_equal)};
    g_autoptr(Strings) probe = facts_probe_flags(setting, flags);
    g_autoptr(GString) predefined = g_string_new("");
    Strings *operators = arena_list(arena);
    if (!pose_add_folders(compiler, setting, dialect->arguments, dialect->overlay, error) ||
        !setting_add_clang_flags(setting, flags->sysroot, dialect->arguments, error) ||
        !pose_describe(compiler, setting, probe, predefined, operators, error))
        return NULL;
    ReplayHost host = {
        predefined->str, operators, {exists, virtual_names(dialect), dialect}, read_text, answer};
    dialect->replayer = replayer_new(arena, setting->lexicon, &host);
    return dialect;
}

static Dialect *dialect_for(Setting *setting, const Flags *flags, GError **error)
{
    Compiler *compiler = libclang_load(error) ? compiler_for(setting->target, flags, error) : NULL;
    if (!compiler)
        return NULL;
    g_autoptr(GString) key = g_string_new(flags->sysroot);
    g_string_append_printf(key, " %p", (void *)compiler);
    EACH (const char, flag, flags->portable)
        if (g_str_has_prefix(flag, "-D_") || g_str_has_prefix(flag, "-U_"))
            g_string_append_printf(key, " %s", flag);
    Dialect *dialect = g_hash_table_lookup(setting->dialects, key->str);
    if (!dialect && (dialect = dialect_new(setting, flags, compiler, error)))
        g_hash_table_insert(setting->dialects, (void *)g_intern_string(key->str), dialect);
    return dialect;
}

/* What the parser's arguments say to its preprocessor. */
typedef struct {
    GArray *folders; /* SearchFolder */
    GString *macros, *macro_files, *files;
    const char *view; /* the file that describes the next folder */
} Preamble;

static void add_option(Preamble *preamble, const char *option, const char *value)
{
    static const char *const searches[] = {[SEARCH_QUOTED] = "-iquote",
                                           [SEARCH_USER] = "-I",
                                           [SEARCH_SYSTEM] = "-isystem",
                                           [SEARCH_LAST] = "-idirafter"};
    for (SearchKind kind = SEARCH_QUOTED; kind <= SEARCH_LAST; kind++) {
        if (!g_str_equal(option, searches[kind]))
            continue;
        SearchFolder folder = {kind, g_intern_string(value), NULL};
        if (preamble->view)
            folder.shown = view_entries(g_steal_pointer(&preamble->view), &folder.path);
        g_array_append_val(preamble->folders, folder);
    }
    if (g_str_equal(option, "-ivfsoverlay"))
        preamble->view = value;
    else if (g_str_equal(option, "-D"))
        flags_write_macro(preamble->macros, value);
    else if (g_str_equal(option, "-U"))
        g_string_append_printf(preamble->macros, "#undef %.*s\n", (int)strcspn(value, "=\r\n"),
                               value);
    else if (is_one_of(option, "-include -imacros"))
        g_string_append_printf(option[2] == 'm' ? preamble->macro_files : preamble->files,
                               "#include \"%s\"\n", value);
}

static const ReplayCommand *command_for(Dialect *dialect, const Strings *arguments)
{
    g_autoptr(GArray) folders = g_array_new(TRUE, FALSE, sizeof(SearchFolder));
    g_autoptr(GString) macros = g_string_new("");
    g_autoptr(GString) macro_files = g_string_new("");
    g_autoptr(GString) files = g_string_new("");
    Preamble preamble = {folders, macros, macro_files, files, NULL};
    for (guint i = 0; i < arguments->len; i++) {
        const char *word = arguments->pdata[i];
        if (word[0] != '-' || !word[1] || !strchr("iIDU", word[1]))
            continue;
        if (word[1] != 'i' && word[2])
            add_option(&preamble, (char[]){'-', word[1], '\0'}, word + 2);
        else if (i + 1 < arguments->len)
            add_option(&preamble, word, arguments->pdata[++i]);
    }
    fill_in_own_facts(dialect->setting, macros);
    g_string_append(g_string_append(macros, macro_files->str), files->str);
    return replay_command_new(dialect->replayer, (const void *)folders->data, folders->len,
                              macros->str);
}

static const Prepared *prepare(Setting *setting, const Flags *flags, GError **error)
{
    Prepared *prepared = g_hash_table_lookup(setting->prepared, flags);
    if (prepared && prepared->unwritten_count == setting->unwritten_facts->len)
        return prepared;
    setting->is_configured |= flags->compiler != NULL;
    Dialect *dialect = dialect_for(setting, flags, error);
    g_autoptr(Strings) arguments = g_ptr_array_new();
    setting_add_flags(setting, flags, arguments);
    if (!dialect || !retarget_arguments(setting, flags, arguments, error))
        return NULL;
    strings_add_all(arguments, dialect->arguments);
    prepared = ARENA_NEW(setting->arena, Prepared);
    *prepared = (Prepared){dialect, command_for(dialect, arguments), setting->unwritten_facts->len};
    g_hash_table_insert(setting->prepared, (void *)flags, prepared);
    return prepared;
}

const Trace *setting_replay(Setting *setting, const Flags *flags, const char *source,
                            const GArray *replacements, Arena *arena, GError **error)
{
    for (;;) {
        const Prepared *prepared = prepare(setting, flags, error);
        const Trace *trace = prepared ? replay(prepared->dialect->replayer, prepared->command,
                                               source, replacements, arena, error)
                                      : NULL;
        g_autoptr(GError) problem = prepared ? g_steal_pointer(&prepared->dialect->problem) : NULL;
        if (trace && problem)
            return fail_null(error, "%s", problem->message);
        if (!trace || prepared->unwritten_count == setting->unwritten_facts->len)
            return trace;
    }
}
