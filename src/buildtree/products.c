#include "buildtree/products.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "buildtree/command.h"
#include "buildtree/steps.h"

bool compile_may_be_of_library(const Description *description, const Compile *compile)
{
    return compile->of_library || (description->libraries->len == 0 && description->links->len > 0);
}

static bool add_product(GVariantBuilder *out, const char *path, const char *file, GError **error)
{
    size_t length = 0;
    char *bytes = file_read(file, LIMIT_JSON_BYTES, &length, error);
    if (bytes)
        g_variant_builder_add(
            out, "(^ay@ay)", path,
            g_variant_new_from_data(G_VARIANT_TYPE_BYTESTRING, bytes, length, TRUE, g_free, bytes));
    return bytes != NULL;
}

typedef struct {
    const Compile *compile;
    const char *source, *object;
    const char *complaint; /* NULL once it is compiled */
} Compilation;

static void compile_one(void *item, void *twin)
{
    Compilation *compilation = item;
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add(command, "env");
    EACH (const char, word, compilation->compile->arguments)
        strings_add(command, twin_moved_text(twin, word));
    strings_add_vector(command, (char *[]){"-w", "-g0", "-fno-lto", "-c",
                                           (char *)twin_path(twin, compilation->source), "-o",
                                           (char *)compilation->object, NULL});
    g_auto(Output) output = {0};
    if (twin_run(twin, compilation->compile->folder, command, &output, NULL))
        compilation->complaint = output.succeeded ? NULL : build_complaint(&output);
}

GVariant *products_compile(Twin *twin, const Description *description, const Strings *sources,
                           GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    GPtrArray *compilations = arena_list(arena);
    EACH (const Compile, compile, description->compiles)
        EACH (const char, source, compile->sources) {
            if (!compile_may_be_of_library(description, compile) || !strings_have(sources, source))
                continue;
            const char *object =
                twin_own_path(twin, arena_printf(arena, "%u.o", compilations->len));
            g_ptr_array_add(compilations,
                            arena_copy(arena,
                                       &(Compilation){compile, source, object, "interrupted"},
                                       sizeof(Compilation)));
            twin_note_commands(twin, compile->arguments->pdata[0]);
        }
    parallel_map(twin_workers(twin), "compiling", compilations, compile_one, twin);
    g_auto(GVariantBuilder) out = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(PRODUCTS_TYPE));
    EACH (const Compilation, compilation, compilations) {
        if (compilation->complaint)
            return fail_null(error, "%s", compilation->complaint);
        if (!add_product(&out, compilation->source, compilation->object, error))
            return NULL;
    }
    return g_variant_builder_end(&out);
}

/* The libraries that the build has made, in hidden folders too. A twin starts with none. */
static Strings *list_built(Arena *arena, const Twin *twin)
{
    const char *folder = twin_path(twin, twin_site(twin)->build_folder);
    const SiteFiles *files =
        site_list(arena, &(Site){.build_folder = folder, .source_folder = folder}, NULL);
    Strings *built = arena_list(arena);
    EACH (const char, copy, files->files)
        if (path_role(copy) == ROLE_LIBRARY && path_below(copy, folder))
            strings_add(built, path_from(twin_site(twin)->build_folder, path_below(copy, folder)));
    return built;
}

/* Those that are installed, or all where none is; and of one configuration only. */
static Strings *list_stems(Arena *arena, const Description *description)
{
    Strings *stems[2] = {arena_list(arena), arena_list(arena)};
    EACH (const BuiltLibrary, library, description->libraries)
        if (g_str_equal(library->configuration,
                        ((const BuiltLibrary *)description->libraries->pdata[0])->configuration))
            strings_add_once(stems[library->is_installed], library->path);
    return stems[true]->len > 0 ? stems[true] : stems[false];
}

static bool run_linker(Twin *twin, Description *description, GError **error)
{
    GPtrArray *steps[2] = {arena_list(description->arena), arena_list(description->arena)};
    EACH (Step, step, description->steps)
        if (step->kind == STEP_OF_LINKER || step->kind == STEP_LAST_RESORT)
            g_ptr_array_add(steps[step->kind == STEP_OF_LINKER], step);
    return steps_run(twin, steps[true]->len > 0 ? steps[true] : steps[false], description, error);
}

GVariant *products_link(Twin *twin, Description *description, GError **error)
{
    const GPtrArray *failures = description->failures;
    guint earlier_failures = failures->len;
    if (!run_linker(twin, description, error))
        return NULL;
    g_autoptr(Arena) arena = arena_new();
    const Strings *stems = list_stems(arena, description);
    const Strings *built = list_built(arena, twin);
    Strings *missing = arena_list(arena);
    strings_add_all(missing, stems);
    Strings *kinds[2] = {arena_list(arena), arena_list(arena)};
    EACH (const char, path, built)
        if (stems->len == 0 || strings_have(stems, library_stem(path))) {
            strings_add(kinds[g_str_has_suffix(path, ".a")], path);
            g_ptr_array_remove(missing, (void *)library_stem(path));
        }
    /* What fails after the libraries, such as a manual, is of no account. */
    if (failures->len > earlier_failures && (missing->len > 0 || stems->len == 0))
        return fail_null(error, "%s",
                         ((const StepFailure *)failures->pdata[earlier_failures])->message);
    g_auto(GVariantBuilder) out = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(PRODUCTS_TYPE));
    const Strings *chosen = kinds[kinds[false]->len == 0];
    EACH (const char, path, chosen)
        if (!add_product(&out, path, twin_path(twin, path), error))
            return NULL;
    return g_variant_builder_end(&out);
}
