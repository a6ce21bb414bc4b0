#include "headers/replayed_tree.h"

#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "headers/preludes.h"
#include "headers/unit_reader.h"
#include "headers/unread.h"
#include "clang/compiler_choice.h"
#include "clang/replaying.h"

#include <string.h>

typedef struct {
    const HeaderJob *job;
    Setting *setting;
    GHashTable *dialects; /* Flags -> their dialect */
    GHashTable *named;    /* the real paths of the files that are read for their pads */
    GHashTable *clear;    /* those that some unit has read with no gap before their end */
    GHashTable *murky;    /* those that some unit has read after a gap */
    GPtrArray *units;
    FileFilter *wanted; /* the files in which pads count */
} Replaying;

static bool is_for_preprocessor(const char *flag)
{
    return (flag[0] == '-' && flag[1] && strchr("DUIO", flag[1])) ||
           g_ascii_strcasecmp(flag, "-fpic") == 0 || g_ascii_strcasecmp(flag, "-fpie") == 0;
}

static const char *dialect_of(const Replaying *replaying, const Flags *flags)
{
    const char *known = g_hash_table_lookup(replaying->dialects, flags);
    if (known)
        return known;
    const Target *target = replaying->job->target;
    g_autoptr(Strings) all = g_ptr_array_new();
    target_add_flags(target, flags, all);
    strings_add_all(all, flags->gcc_only);
    strings_add_all(all, flags->unknown);
    if (build_is_for(target, flags))
        strings_add_all(all, flags->machine);
    GString *text = g_string_new(flags->compiler);
    g_string_append(text, flags->by_clang ? " clang" : " gcc");
    for (guint i = 0; i < all->len; i++)
        if (is_one_of(all->pdata[i], "-I -isystem -iquote -idirafter -include -imacros -D -U"))
            i++;
        else if (!is_for_preprocessor(all->pdata[i]))
            g_string_append_printf(text, "\n%s", (const char *)all->pdata[i]);
    known = intern_take(g_string_free(text, FALSE));
    g_hash_table_insert(replaying->dialects, (void *)flags, (void *)known);
    return known;
}

static bool counts_pads(const char *real, const void *context)
{
    const Replaying *replaying = context;
    return g_hash_table_contains(replaying->named, real) ||
           (replaying->job->request->finds_pads &&
            job_covers_file(replaying->job, replaying->setting, real));
}

static void note_files(const Replaying *replaying, const Trace *trace)
{
    g_autoptr(GHashTable) murky = trace->has_gap ? g_hash_table_new(NULL, NULL) : NULL;
    bool is_past_gap = false;
    for (uint32_t i = 0; murky && i < trace->visit_count; i++) {
        is_past_gap |= trace->visits[i].stretch->has_gap;
        if (is_past_gap)
            g_hash_table_add(murky, (void *)trace->visits[i].file->real);
    }
    for (uint32_t i = 0; i < trace->file_count; i++) {
        void *real = (void *)trace->files[i]->real;
        g_hash_table_add(murky && g_hash_table_contains(murky, real) ? replaying->murky
                                                                     : replaying->clear,
                         real);
    }
}

/* `text`, unless it is NULL, stands for the source's. */
static void add_unit(const Replaying *replaying, TreeUnit unit, const Flags *flags,
                     const char *text)
{
    Arena *arena = replaying->setting->arena;
    const char *source = unit.command->source;
    g_autoptr(GArray) replacements = text ? g_array_new(FALSE, FALSE, sizeof(Replacement)) : NULL;
    if (text)
        g_array_append_val(replacements, ((Replacement){path_real(source), {text, strlen(text)}}));
    g_autoptr(GError) error = NULL;
    const Trace *trace =
        setting_replay(replaying->setting, flags, source, replacements, arena, &error);
    if (!trace) {
        report_failure(replaying->job, source, error);
        return;
    }
    bool *wanted = arena_alloc(arena, trace->visit_count * sizeof *wanted);
    for (uint32_t i = 0; i < trace->visit_count; i++)
        wanted[i] = file_filter_accepts(replaying->wanted, trace->visits[i].file->real);
    unit.replayed = (ReplayedUnit){trace, wanted, dialect_of(replaying, unit.command->flags)};
    g_ptr_array_add(replaying->units, arena_copy(arena, &unit, sizeof unit));
    note_files(replaying, trace);
}

/* Of a source in a language that is not read, the directives are read as C. That stands for it if
 * its own language gives the same tokens. */
static void add_command(const Replaying *replaying, const ReplayedTree *tree,
                        const SourceCommand *command)
{
    const Flags *flags = command->flags;
    if (!command->foreign_flags) {
        add_unit(replaying,
                 (TreeUnit){command, flags, .witnesses = flags->is_cxx ? tree->of_cxx : tree->of_c},
                 flags, NULL);
        return;
    }
    Setting *setting = replaying->setting;
    const Source *source = source_load(setting->sources, command->source, NULL);
    const char *directives = source ? prelude_of(setting->arena, setting->sources, source, 0,
                                                 flags->include_folders, PRELUDE_DIRECTIVES)
                                    : "";
    add_unit(replaying, (TreeUnit){command, flags, .witnesses = tree->of_c}, flags, directives);
    add_unit(replaying, (TreeUnit){command, NULL, .witnesses = tree->of_c}, command->foreign_flags,
             NULL);
}

static void find_required(const Replaying *replaying, GHashTable *required)
{
    const HeaderRequest *request = replaying->job->request;
    EACH (const Reading, reading, request->readings) {
        const char *real = path_real(reading->header);
        if (!reading->public &&
            !(reading->is_guess && g_hash_table_contains(replaying->clear, real)))
            g_hash_table_add(required, (void *)real);
    }
    EACH (const SourceCommand, command, request->commands) {
        const char *real = path_real(command->source);
        if (request->finds_pads && !g_hash_table_contains(replaying->clear, real) &&
            g_hash_table_contains(replaying->murky, real) && !command->foreign_flags &&
            request->may_hold_pad(request->filter, real))
            g_hash_table_add(required, (void *)real);
    }
}

static void add_keys(GHashTable *from, GHashTable *to)
{
    GHashTableIter each;
    void *key = NULL;
    for (g_hash_table_iter_init(&each, from); g_hash_table_iter_next(&each, &key, NULL);)
        g_hash_table_add(to, key);
}

ReplayedTree tree_replay(const HeaderJob *job, Setting *setting)
{
    Arena *arena = setting->arena;
    ReplayedTree tree = {arena_list(arena), witnesses_new(arena, setting->lexicon, false),
                         witnesses_new(arena, setting->lexicon, true),
                         arena_table(arena, NULL, NULL)};
    Replaying replaying = {job,
                           setting,
                           arena_table(arena, NULL, NULL),
                           arena_table(arena, NULL, NULL),
                           arena_table(arena, NULL, NULL),
                           arena_table(arena, NULL, NULL),
                           tree.units,
                           file_filter_new(arena, counts_pads, &replaying)};
    EACH (const Reading, reading, job->request->readings)
        if (!reading->public)
            g_hash_table_add(replaying.named, (void *)path_real(reading->header));
    /* A macro that the target turns out to need is set for every command. */
    for (guint known = G_MAXUINT; known != setting->unwritten_facts->len;) {
        known = setting->unwritten_facts->len;
        g_ptr_array_set_size(tree.units, 0);
        g_hash_table_remove_all(replaying.clear);
        g_hash_table_remove_all(replaying.murky);
        EACH (const SourceCommand, command, job->request->commands)
            add_command(&replaying, &tree, command);
    }
    EACH (const TreeUnit, unit, tree.units)
        witnesses_meet(unit->witnesses, &unit->replayed);
    find_required(&replaying, tree.required);
    add_keys(replaying.clear, job->replayed);
    add_keys(replaying.murky, job->replayed);
    return tree;
}
