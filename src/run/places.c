#include "run/places.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/roles.h"
#include "buildtree/tree.h"

#include <string.h>

static bool is_template_of(const char *path, void *name)
{
    return strcmp(template_output(path), name) == 0;
}

static bool is_not_build_tree(const char *folder, void *name G_GNUC_UNUSED)
{
    return !folder_is_build_tree(folder);
}

/* The same path in the source tree where that has a template; else the only one of that name. */
static const char *template_of(const Tree *tree, const char *path)
{
    const char *below = path_below(path, tree->site.build_folder);
    if (!below)
        return NULL;
    const char *twin = path_from(tree->site.source_folder, below);
    g_autofree char *usual = g_strconcat(twin, ".in", NULL);
    if (path_is_file(usual) || tree->site.build_folder == tree->site.source_folder)
        return path_is_file(usual) ? g_intern_string(usual) : NULL;
    if (path_below(tree->site.source_folder, tree->site.build_folder) &&
        path_below(path, tree->site.source_folder))
        return NULL;
    g_autoptr(Strings) found = g_ptr_array_new();
    files_below(tree->site.source_folder, is_template_of, is_not_build_tree,
                (void *)path_name(path), found, NULL);
    EACH (const char, candidate, found)
        if (found->len == 1 || g_str_has_prefix(candidate, twin))
            return candidate;
    return NULL;
}

static GStrv lines_of(Run *run, const char *path)
{
    const Source *source = source_load(run->workspace->sources, path, NULL);
    return g_strsplit(source ? source->text.start : "", "\n", -1);
}

/* Configure adds a line at the top and fills in others, so the nearest equal line is taken. */
static uint32_t line_in_template(Run *run, Place place, const char *template)
{
    g_auto(GStrv) made = lines_of(run, place.file);
    g_auto(GStrv) source = lines_of(run, template);
    int64_t made_count = g_strv_length(made);
    int64_t count = g_strv_length(source);
    if (place.line == 0 || place.line > made_count || count == 0)
        return 0;
    int64_t guess = CLAMP(place.line - (made_count - count), 1, count);
    for (int64_t distance = 0; distance < count; distance++)
        for (int64_t line = guess - distance; line <= guess + distance;
             line += MAX(2 * distance, 1))
            if (line >= 1 && line <= count && strcmp(source[line - 1], made[place.line - 1]) == 0)
                return (uint32_t)line;
    return (uint32_t)guess;
}

static void move_to_templates(Run *run, const Tree *tree)
{
    g_autoptr(GHashTable) templates = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (Finding, finding, run->outcome->findings->items) {
        const char *template = NULL;
        if (!finding->place.file)
            continue;
        if (!g_hash_table_lookup_extended(templates, finding->place.file, NULL,
                                          (void **)&template)) {
            template = template_of(tree, finding->place.file);
            g_hash_table_insert(templates, (void *)finding->place.file, (void *)template);
        }
        if (template)
            finding->place = (Place){template, line_in_template(run, finding->place, template), 0};
    }
}

static const char *repository_of(const char *path)
{
    for (const char *folder = path_real(path);; folder = path_folder(folder)) {
        if (folder_has(folder, ".git"))
            return folder;
        if (strcmp(folder, "/") == 0)
            return NULL;
    }
}

/* The checkout that holds `path`. The current one comes first, because it may hold the other as a
 * submodule. A checkout from an archive has no .git, and CI starts at its top. */
static const char *checkout_of(const char *path, bool is_source_tree)
{
    const char *here = path_real(".");
    const char *current = repository_of(here);
    const char *own = repository_of(path);
    if (own)
        return current && path_below(own, current) ? current : own;
    if (strcmp(here, "/") != 0 && path_below(path_real(path), here))
        return here;
    return is_source_tree ? path_real(path) : NULL;
}

void places_settle(Run *run)
{
    Outcome *outcome = run->outcome;
    GHashTableIter each;
    const Tree *tree = NULL;
    for (g_hash_table_iter_init(&each, run->workspace->trees);
         g_hash_table_iter_next(&each, NULL, (void **)&tree);)
        move_to_templates(run, tree);
    /* Of two releases, the later one is under review. */
    for (guint i = run->options->inputs->len; !outcome->repository && i-- > 0;) {
        const char *input = run->options->inputs->pdata[i];
        tree =
            folder_is_build_tree(input) ? workspace_locate_tree(run->workspace, input, NULL) : NULL;
        outcome->repository = checkout_of(tree ? tree->site.source_folder : input, tree != NULL);
    }
    if (!outcome->repository && outcome->files_read->len > 0)
        outcome->repository = repository_of(outcome->files_read->pdata[0]);
    if (run->contract->path && !run->contract->shipped)
        outcome->contract_file = path_real(run->contract->path);
}

static gboolean shorten(const GMatchInfo *match, GString *result, void *outcome)
{
    g_autofree char *path = g_match_info_fetch(match, 0);
    g_string_append(result, outcome_path(outcome, path));
    return FALSE;
}

typedef struct {
    Outcome *outcome;
    Strings *prefixes; /* known folders, which may hold spaces */
    GRegex *absolute;
} Scrubber;

static void scrub(const Scrubber *scrubber, const char **text)
{
    if (!strchr(*text, '/'))
        return;
    g_autoptr(GString) shorter = g_string_new(*text);
    EACH (const char, prefix, scrubber->prefixes)
        g_string_replace(shorter, prefix, "", 0);
    *text = arena_own(scrubber->outcome->arena,
                      g_regex_replace_eval(scrubber->absolute, shorter->str, -1, 0, 0, shorten,
                                           scrubber->outcome, NULL),
                      g_free);
}

static int longer_first(const void *a, const void *b)
{
    return (int)strlen(*(const char *const *)b) - (int)strlen(*(const char *const *)a);
}

void places_scrub(Outcome *outcome, const Strings *inputs)
{
    g_autoptr(Strings) folders = g_ptr_array_copy(outcome->roots, NULL, NULL);
    EACH (const char, input, inputs) {
        strings_add(folders, path_folder(path_from(NULL, input)));
        strings_add(folders, path_folder(path_real(input)));
    }
    g_autoptr(Strings) prefixes = g_ptr_array_new();
    EACH (const char, folder, folders)
        if (strchr(folder, ' '))
            strings_add_once(prefixes, intern_take(g_strconcat(folder, "/", NULL)));
    g_ptr_array_sort(prefixes, longer_first);
    g_autoptr(GRegex) absolute =
        g_regex_new("(?<![^\\s'\"(])/[^\\s:'\",;)]+", G_REGEX_RAW, 0, NULL);
    Scrubber scrubber = {outcome, prefixes, absolute};
    EACH (Finding, finding, outcome->findings->items) {
        scrub(&scrubber, &finding->subject);
        scrub(&scrubber, &finding->message);
        for (guint i = 0; finding->details && i < finding->details->len; i++)
            scrub(&scrubber, &((Detail *)finding->details->pdata[i])->text);
    }
}
