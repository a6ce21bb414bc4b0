/* To build the libraries twice takes long, so that is done only where the link differs, where the
 * objects of the changed sources have other symbols, or where a declaration is gone, which is a
 * break only if it was exported. */
#include "run/since_libraries.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/scratch.h"
#include "buildtree/products.h"
#include "plan/inventory.h"
#include "plan/relinking.h"
#include "revision/past.h"
#include "run/libraries.h"
#include "run/release_libraries.h"

#include <inttypes.h>

/* Writes each product below a new temporary folder, and adds its path there. */
static bool write_products(Run *run, const Tree *tree, const Strings *sources, Strings *out,
                           GError **error)
{
    g_autoptr(GVariant) products = tree_make(tree, sources, error);
    Scratch *scratch = products ? scratch_new(error) : NULL;
    if (!scratch)
        return false;
    arena_own(run->arena, scratch, (GDestroyNotify)scratch_free);
    for (gsize i = 0; i < g_variant_n_children(products); i++) {
        const char *path = NULL;
        g_autoptr(GVariant) bytes = NULL;
        g_variant_get_child(products, i, "(^&ay@ay)", &path, &bytes);
        const char *folder = path_from(scratch->path, arena_printf(run->arena, "%zu", i));
        const char *file = path_from(folder, path_name(path));
        g_mkdir_with_parents(folder, 0700);
        if (!file_write(file, g_variant_get_data(bytes), g_variant_get_size(bytes), error))
            return false;
        strings_add(out, file);
    }
    return true;
}

/* One line for each symbol that an object offers to programs; NULL where a source does not compile,
 * which the build is then left to explain. */
static char *symbols_of_objects(Run *run, const Tree *tree, const Strings *sources)
{
    g_autoptr(Strings) objects = g_ptr_array_new();
    if (!write_products(run, tree, sources, objects, NULL))
        return NULL;
    BinaryRequest request = run_binary_request(run);
    request.interface = request.symbols_only = true;
    g_autoptr(GString) text = g_string_new("");
    EACH (const char, path, objects) {
        g_autoptr(Model) object = binary_read(path, &request, NULL);
        if (!object)
            return NULL;
        EACH (const Symbol, symbol, object->symbols)
            if (symbol->copy != COPY_SURE)
                g_string_append_printf(text, "%s %s %s %d %" PRIu64 " %d %d %d\n", path_name(path),
                                       symbol->name, symbol->version ? symbol->version : "",
                                       symbol->kind, symbol->size_bytes, symbol->thread_local,
                                       symbol->read_only, symbol->binds_locally);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static bool objects_differ(Run *run, const Tree *before, const Tree *after, const Strings *sources)
{
    g_autofree char *later = symbols_of_objects(run, after, sources);
    g_autofree char *earlier = later ? symbols_of_objects(run, before, sources) : NULL;
    return !earlier || !g_str_equal(earlier, later);
}

static bool loses_declaration(const Release *earlier, const Release *later)
{
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Model, model, later->models)
        EACH (const Symbol, symbol, model->symbols)
            g_hash_table_add(declared, (void *)symbol->name);
    EACH (const Model, model, earlier->models)
        EACH (const Symbol, symbol, model->symbols)
            if (symbol->copy == COPY_NONE && !g_hash_table_contains(declared, symbol->name))
                return true;
    return false;
}

static bool build_libraries(const Since *since, Release *release)
{
    const Tree *tree = release->inputs.code.tree;
    g_autoptr(GError) error = NULL;
    if (write_products(since->run, tree, NULL, release->inputs.binaries, &error))
        return true;
    Findings *findings = since->run->outcome->findings;
    Finding *finding =
        findings_add(findings, RULE_NOT_CHECKED, NULL, "libraries", (Place){0},
                     "the libraries may have changed, and do not build%s%s: %s",
                     tree->today ? " at " : "", tree->today ? since->revision : "", error->message);
    findings_detail(findings, finding, "fix", "mend the build, or give --headers-only");
    return false;
}

/* The names of its entries of that state. */
static GHashTable *names_in(const Ledger *ledger, EntryState state)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Entry, entry, ledger->entries)
        if (entry->state == state)
            g_hash_table_add(names, (void *)entry->name);
    return names;
}

static void enter_changed_files(const Since *since, const Tree *before, const Strings *changed,
                                const Relinking *relinking)
{
    Ledger *ledger = since->run->outcome->ledger;
    g_autoptr(GHashTable) checked = names_in(ledger, STATE_CHECKED);
    g_autoptr(GHashTable) checked_before = names_in(since->past->outcome->ledger, STATE_CHECKED);
    EACH (const char, path, changed) {
        if (g_hash_table_contains(checked, path))
            continue;
        Entry *entry = path_role(path) == ROLE_NONE ? ledger_enter(ledger, ENTRY_FILE, path, NULL)
                                                    : ledger_enter_file(ledger, path);
        bool is_of_libraries = strings_have(relinking->sources, path) ||
                               strings_have(relinking->inputs, path) ||
                               (relinking->needs_linker && tree_compiles_of(before, path));
        bool is_of_build = past_is_build_input(since->run->workspace, path) ||
                           past_is_build_input(since->past->workspace, path);
        if (is_of_libraries || is_of_build || g_hash_table_contains(checked_before, path))
            entry_check(entry);
        else if (entry->state == STATE_UNCHECKED && !entry->reason)
            entry_skip(entry, "the interface does not rest on it");
    }
}

/* They are built for one target. What a change does to their symbols, it does on the others too. */
static void lend_libraries(const Release *release)
{
    const Model *lender = NULL;
    EACH (const Model, model, release->models)
        lender = !lender && model->libraries->len > 0 ? model : lender;
    EACH (Model, model, release->models) {
        model->may_be_unbuilt = false;
        if (!lender || model->libraries->len > 0 || model->client)
            continue;
        EACH (const Model, library, lender->libraries) {
            Model *lent = arena_copy(release->run->arena, library, sizeof *library);
            lent->target = model->target;
            lent->configuration = model->configuration;
            g_ptr_array_add(model->libraries, lent);
        }
        strings_add_once(release->run->outcome->ledger->limits,
                         "the libraries are built for the tree's own target");
    }
}

/* The headers have the types, so the debug information is left alone. */
static bool add_libraries(Release *earlier, Release *later, GError **error)
{
    bool symbols_only = later->options.symbols_only;
    earlier->options.symbols_only = later->options.symbols_only = true;
    bool is_read = releases_add_libraries(&(GPtrArray){(void *[]){later, earlier}, 2}, true, error);
    earlier->options.symbols_only = later->options.symbols_only = symbols_only;
    lend_libraries(earlier);
    lend_libraries(later);
    return is_read;
}

bool since_add_libraries(const Since *since, Release *earlier, Release *later, GError **error)
{
    Run *run = since->run;
    Revised before = {since->past->workspace, earlier->inputs.code.tree};
    Revised after = {run->workspace, later->inputs.code.tree};
    if (!after.tree || !before.tree->today || run->options->headers_only)
        return true;
    run->outcome->has_judged_libraries = true;
    Strings *changed = arena_list(run->arena);
    EACH (const ChangedFile, file, since->files)
        strings_add_vector(changed, (char *[]){(char *)file->path, (char *)file->moved, NULL});
    Relinking relinking;
    if (changed->len == 0 || !relinking_find(run->arena, before, after, changed, &relinking, error))
        return changed->len == 0;
    enter_changed_files(since, before.tree, changed, &relinking);
    bool has_libraries = before.tree->build->links->len > 0;
    bool needs_build =
        has_libraries && (relinking.needs_linker || loses_declaration(earlier, later) ||
                          (relinking.sources->len > 0 &&
                           objects_differ(run, before.tree, after.tree, relinking.sources)));
    bool is_built = needs_build && build_libraries(since, later) && build_libraries(since, earlier);
    inquiry_end(before.tree->inquiry);
    inquiry_end(after.tree->inquiry);
    return !is_built || add_libraries(earlier, later, error);
}
