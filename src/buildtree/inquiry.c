/* An answer is kept under a key of all that is known before the build runs: the names of the tree's
 * files, the steps, the environment and this program. With it go the stamps of the files that the
 * build turned out to read, and it is used only while they hold. So an edit to a source that no
 * generator reads costs nothing. An answer in which a step has failed is not kept, as what mends
 * that is often outside the tree. For another target it is, and so is a configure that fails: they
 * take minutes, are usual where the target lacks a dependency, and block no run. */
#include "buildtree/inquiry.h"

#include "base/cache.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/scratch.h"
#include "base/slice.h"
#include "buildtree/command.h"
#include "buildtree/products.h"
#include "buildtree/stamp.h"
#include "buildtree/steps.h"

#include <string.h>

/* The stamps, the description, and the error that there is in its place or "". */
#define ANSWER_TYPE "(a" STAMP_TYPE DESCRIPTION_TYPE "ay)"

/* These differ from one shell or CI job to the next, and describe no build. */
static const char passing_variables[] =
    "^(_|(OLD)?PWD|SHLVL|TERM\\w*|COLUMNS|LINES|HOSTNAME|INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_"
    "PID|"
    "TMPDIR|M(AKE)?FLAGS|MAKELEVEL|(GIT|GITHUB|GITLAB|CI|RUNNER|ACTIONS|SSH|XDG|HYPERFINE)_\\w*)=";

struct Inquiry {
    Arena *arena;
    const BuildSystem *system;
    const Site *site;
    const SiteFiles *files;
    const Workers *workers;
    const char *cache_folder;
    const char *key;          /* but for the steps */
    Strings *neighbours;      /* what the build is known to reach beside the tree */
    GHashTable *held;         /* a path -> the content (guint64) that it has been found to have */
    Twin *twin;               /* NULL until the cache lacks an answer */
    Description *description; /* of the twin */
    bool is_as_today;         /* as inquiry_make has been told */
    GHashTable *done;         /* the names of the steps that have run in it */
};

static void add_to_key(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static const char *key_of(const Site *site, const SiteFiles *files)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    add_to_key(sum, site->build_folder);
    add_to_key(sum, site->cross ? site->cross->identity : "");
    add_to_key(sum, site->revision ? site->revision->identity : "");
    for (guint i = 0; site->revision && i < site->revision->files->len; i++) {
        const RevisedFile *file = site->revision->files->pdata[i];
        if (!file->copy)
            add_to_key(sum, file->path);
    }
    const Strings *const lists[] = {files->folders, files->files, files->links};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        EACH (const char, path, lists[i])
            add_to_key(sum, path);
    EACH (const char, link, files->links) {
        g_autofree char *target = g_file_read_link(link, NULL);
        add_to_key(sum, target ? target : "");
    }
    g_autoptr(Strings) variables = g_ptr_array_new();
    g_auto(GStrv) environment = g_get_environ();
    strings_add_vector(variables, environment);
    strings_sort(variables);
    EACH (const char, variable, variables)
        if (!text_matches(variable, passing_variables))
            add_to_key(sum, variable);
    return g_intern_string(g_checksum_get_string(sum));
}

static void end_inquiry(void *inquiry)
{
    inquiry_end(inquiry);
}

Inquiry *inquiry_new(Arena *arena, const BuildSystem *system, const Site *site,
                     const SiteFiles *files, const Workers *workers, const char *cache_folder)
{
    Inquiry *inquiry = ARENA_NEW(arena, Inquiry);
    *inquiry = (Inquiry){arena,
                         system,
                         site,
                         files,
                         workers,
                         cache_folder,
                         .neighbours = arena_list(arena),
                         .held = arena_table(arena, g_str_hash, g_str_equal),
                         .key = cache_folder ? key_of(site, files) : ""};
    return arena_own(arena, inquiry, end_inquiry);
}

void inquiry_end(Inquiry *inquiry)
{
    g_clear_pointer(&inquiry->twin, twin_free);
}

/* A file may have been as in the revision then, and have been edited since. */
static bool holds_for_revision(const Revision *revision, const Stamp *stamp)
{
    for (guint i = 0; revision && i < revision->files->len; i++) {
        const RevisedFile *file = revision->files->pdata[i];
        if (file->copy && g_str_equal(file->path, stamp->path))
            return stamp_of_path(file->copy).content == stamp->content;
    }
    return false;
}

/* The answers of one run share most of their inputs. */
static bool still_holds(const Inquiry *inquiry, const Stamp *stamp)
{
    const uint64_t *known = g_hash_table_lookup(inquiry->held, stamp->path);
    if (known ? *known != stamp->content : !stamp_holds(stamp))
        return holds_for_revision(inquiry->site->revision, stamp);
    if (!known)
        g_hash_table_insert(inquiry->held, (void *)arena_string(inquiry->arena, stamp->path),
                            arena_copy(inquiry->arena, &stamp->content, sizeof stamp->content));
    return true;
}

/* The entry is a tuple that starts with its stamps. NULL unless those hold. */
static GVariant *load_if_held(const Inquiry *inquiry, const char *key, const char *type)
{
    g_autoptr(GVariant) entry = cache_load(inquiry->cache_folder, key, G_VARIANT_TYPE(type));
    if (!entry)
        return NULL;
    g_autoptr(GVariant) stamps = g_variant_get_child_value(entry, 0);
    GVariantIter each;
    g_variant_iter_init(&each, stamps);
    const char *path = NULL;
    for (guint64 identity, content;
         g_variant_iter_next(&each, "(^&aytt)", &path, &identity, &content);)
        if (!still_holds(inquiry, &(Stamp){path, identity, content}))
            return NULL;
    return g_steal_pointer(&entry);
}

static void note_inputs(Description *description, GVariant *stamps)
{
    GVariantIter each;
    g_variant_iter_init(&each, stamps);
    for (const char *path; g_variant_iter_next(&each, "(^&aytt)", &path, NULL, NULL);)
        g_hash_table_add(description->inputs, (void *)g_intern_string(path));
}

static const Description *recall(const Inquiry *inquiry, const char *key, GError **error)
{
    g_autoptr(GVariant) answer = load_if_held(inquiry, key, ANSWER_TYPE);
    if (!answer)
        return NULL;
    g_autoptr(GVariant) stamps = g_variant_get_child_value(answer, 0);
    const char *message = NULL;
    g_variant_get_child(answer, 2, "^&ay", &message);
    if (*message)
        return fail_null(error, "%s", message);
    g_autoptr(GVariant) packed = g_variant_get_child_value(answer, 1);
    Description *description = description_unpack(inquiry->arena, packed);
    note_inputs(description, stamps);
    return description;
}

static bool configure_twin(const Inquiry *inquiry, GError **error)
{
    if (inquiry->site->cross)
        return inquiry->system->configure_for_cross(inquiry->twin, error);
    if (!inquiry->site->revision)
        return true;
    return inquiry->is_as_today ? twin_take_revision(inquiry->twin, error)
                                : inquiry->system->configure_for_revision(inquiry->twin, error);
}

static bool open_twin(Inquiry *inquiry, GError **error)
{
    inquiry->twin =
        twin_new(inquiry->site, inquiry->files, inquiry->neighbours, inquiry->workers, error);
    if (!inquiry->twin)
        return false;
    inquiry->description = description_new(inquiry->arena);
    inquiry->done = arena_table(inquiry->arena, NULL, NULL);
    twin_note_input(inquiry->twin, "/proc/self/exe");
    progress_show(inquiry->workers, "asking the build", 0, 1);
    bool described = configure_twin(inquiry, error) &&
                     inquiry->system->describe(inquiry->twin, inquiry->description, error);
    progress_end(inquiry->workers);
    const Revision *revision = inquiry->site->revision;
    if (!described && !inquiry->site->cross)
        g_prefix_error(error, "%s: its build fails in a copy of the tree%s%.12s\n  ",
                       inquiry->site->build_folder, revision ? " at " : "",
                       revision ? revision->identity : "");
    return described;
}

/* A source or a header may be a link that only the twin has. */
static void follow_links(const Twin *twin, Description *description)
{
    g_autoptr(GHashTable) originals = g_hash_table_new(NULL, NULL);
    EACH (const MadeFile, file, description->made)
        if (file->original)
            g_hash_table_insert(originals, (void *)file->path, (void *)file->original);
    EACH (const Compile, compile, description->compiles)
        EACH (const char, source, compile->sources)
            if (g_hash_table_contains(originals, source))
                compile->sources->pdata[source_index] = g_hash_table_lookup(originals, source);
    EACH (InstalledFile, file, description->installed)
        if (g_hash_table_contains(originals, file->path))
            file->path = twin_real(twin, file->path);
}

/* A command must not be read with the tree's stale copy of its response file. */
static void open_response_files(const Description *description)
{
    EACH (const Compile, compile, description->compiles)
        for (guint i = compile->arguments->len; i-- > 0;) {
            const char *word = compile->arguments->pdata[i];
            for (guint j = 0; word[0] == '@' && j < description->made->len; j++) {
                const MadeFile *file = description->made->pdata[j];
                g_autoptr(Strings) words = g_ptr_array_new();
                if (!file->text || file->path != path_from(compile->folder, word + 1) ||
                    !command_split(file->text, words, NULL))
                    continue;
                g_ptr_array_remove_index(compile->arguments, i);
                EACH (char, inner, words)
                    g_ptr_array_insert(compile->arguments, (gint)(i + inner_index), inner);
            }
        }
}

/* The build may take a file that was made for the host, or for today's sources, to be up to date. A
 * source that lies among the project's may have come with a release, and need a generator that is
 * not installed. */
static void remove_trees_outputs(const Twin *twin, const Description *description,
                                 const GPtrArray *steps)
{
    const Site *site = twin_site(twin);
    bool is_out_of_source = !path_below(site->source_folder, site->build_folder);
    EACH (const Step, step, steps)
        EACH (const char, path, step->outputs)
            if ((role_is_header(path_role(path)) ||
                 (is_out_of_source && path_below(path, site->build_folder))) &&
                !strings_have(description->config_headers, path))
                twin_remove_if_unchanged(twin, path);
}

static bool run_steps(Inquiry *inquiry, const Strings *names, GError **error)
{
    Description *description = inquiry->description;
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    EACH (char, name, names)
        g_hash_table_add(wanted, name);
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    EACH (Step, step, description->steps)
        if (g_hash_table_contains(wanted, step->name) &&
            g_hash_table_add(inquiry->done, (void *)step->name))
            g_ptr_array_add(steps, step);
    if (inquiry->site->cross || inquiry->site->revision)
        remove_trees_outputs(inquiry->twin, description, steps);
    if (!steps_run(inquiry->twin, steps, description, error))
        return false;
    bool is_listed = steps->len == 0 && description->installed->len > 0;
    if (!is_listed && !inquiry->system->list_installed(inquiry->twin, description, error))
        return false;
    g_ptr_array_set_size(description->made, 0);
    twin_add_made(inquiry->twin, description);
    follow_links(inquiry->twin, description);
    open_response_files(description);
    return true;
}

static bool ask_twin(Inquiry *inquiry, const Strings *steps, GError **error)
{
    for (;;) {
        bool answered =
            (inquiry->twin || open_twin(inquiry, error)) && run_steps(inquiry, steps, error);
        if (!inquiry->twin || !twin_add_missed(inquiry->twin, inquiry->neighbours))
            return answered;
        inquiry_end(inquiry);
        g_clear_error(error);
    }
}

static void remember(const Inquiry *inquiry, const char *key, const GError *problem)
{
    Description *description = inquiry->description;
    if (!inquiry->twin || scratch_is_interrupted())
        return;
    g_autoptr(GVariant) stamps = g_variant_ref_sink(twin_pack_inputs(inquiry->twin));
    note_inputs(description, stamps);
    bool is_lasting = !problem && description->failures->len == 0 && !description->is_volatile;
    if (!inquiry->cache_folder || (!is_lasting && !inquiry->site->cross))
        return;
    g_autoptr(GVariant) answer = g_variant_ref_sink(g_variant_new_tuple(
        (GVariant *[]){stamps,
                       description_pack(problem ? description_new(inquiry->arena) : description),
                       g_variant_new_bytestring(problem ? problem->message : "")},
        3));
    cache_store(inquiry->cache_folder, key, answer);
}

const Description *inquiry_ask(Inquiry *inquiry, const Strings *steps, GError **error)
{
    g_autofree char *names = strings_join(steps, "\n");
    g_autofree char *key = g_strconcat(ANSWER_TYPE "\n", inquiry->key, "\n", names, NULL);
    GError *problem = NULL;
    const Description *description = recall(inquiry, key, &problem);
    if (!description && !problem) {
        description = ask_twin(inquiry, steps, &problem) ? inquiry->description : NULL;
        remember(inquiry, key, problem);
    }
    if (!description) {
        inquiry_end(inquiry);
        g_propagate_error(error, problem);
    }
    return description;
}

static GVariant *make_in_twin(Inquiry *inquiry, const Strings *steps, const Strings *sources,
                              GError **error)
{
    while (ask_twin(inquiry, steps, error)) {
        GVariant *made = sources
                             ? products_compile(inquiry->twin, inquiry->description, sources, error)
                             : products_link(inquiry->twin, inquiry->description, error);
        g_autoptr(GVariant) products = made ? g_variant_ref_sink(made) : NULL;
        if (!twin_add_missed(inquiry->twin, inquiry->neighbours))
            return g_steal_pointer(&products);
        inquiry_end(inquiry);
        g_clear_error(error);
    }
    return NULL;
}

GVariant *inquiry_make(Inquiry *inquiry, const Strings *steps, const Strings *sources,
                       bool is_as_today, GError **error)
{
    static const char type[] = "(a" STAMP_TYPE PRODUCTS_TYPE ")";
    g_autofree char *names = sources ? strings_join(sources, "\n") : g_strdup("the libraries");
    g_autofree char *key = g_strconcat(type, "\n", inquiry->key, "\n", names, NULL);
    g_autoptr(GVariant) known = load_if_held(inquiry, key, type);
    if (known)
        return g_variant_get_child_value(known, 1);
    inquiry->is_as_today = is_as_today;
    GVariant *products = make_in_twin(inquiry, steps, sources, error);
    inquiry->is_as_today = false;
    if (products && inquiry->cache_folder && !inquiry->description->is_volatile) {
        g_autoptr(GVariant) entry = g_variant_ref_sink(
            g_variant_new_tuple((GVariant *[]){twin_pack_inputs(inquiry->twin), products}, 2));
        cache_store(inquiry->cache_folder, key, entry);
    }
    return products;
}
