/* A library's symbols come from its objects and from its link. The link differs if its words do, or
 * a file that one of them names, such as a version script. An object may differ if its source or
 * its command does, or if its source mentions a name that a header now declares or defines
 * otherwise. */
#include "plan/relinking.h"

#include "base/paths.h"
#include "base/roles.h"
#include "buildtree/generate.h"
#include "buildtree/products.h"
#include "plan/declarers.h"

#include <string.h>

static bool have_same_links(const Description *before, const Description *after)
{
    EACH (const BuildCommand, link, after->links) {
        const BuildCommand *earlier =
            link_index < before->links->len ? before->links->pdata[link_index] : NULL;
        if (!earlier || earlier->folder != link->folder ||
            !strings_equal(earlier->arguments, link->arguments))
            return false;
    }
    return before->links->len == after->links->len;
}

/* Make finds a file of the build folder in the source folder too. */
static void add_link_inputs(const Tree *tree, Strings *out)
{
    EACH (const BuildCommand, link, tree->build->links)
        EACH (const char, word, link->arguments) {
            g_auto(GStrv) parts = g_strsplit_set(word, ",=@'\"", -1);
            for (char **part = parts; *part; part++) {
                Role role = path_role(*part);
                if (!**part || **part == '-' || role_is_source(role) || role_is_header(role) ||
                    text_matches(*part, "\\.(l?o|la)$"))
                    continue;
                const char *path = path_from(link->folder, *part);
                strings_add_vector(
                    out,
                    (char *[]){(char *)path, (char *)site_source_for(&tree->site, path), NULL});
            }
        }
    strings_sort(out);
}

static bool differs(Revised before, Revised after, const char *path)
{
    const Source *earlier = source_load(before.workspace->sources, path, NULL);
    const Source *later = source_load(after.workspace->sources, path, NULL);
    return earlier && later ? !slice_equal(&earlier->text, &later->text) : earlier != later;
}

/* Today's tree comes first, as the revision's may turn out to need no build of its own. */
static bool generate(Revised before, Revised after, const Strings *files, GError **error)
{
    Demand demand = {DEMAND_FILES, files, NULL};
    return tree_generate(after.workspace, after.tree, demand, error) &&
           tree_generate(before.workspace, before.tree, demand, error);
}

static Strings *sources_of_libraries(Arena *arena, const Description *build)
{
    Strings *sources = arena_list(arena);
    EACH (const Compile, compile, build->compiles)
        if (compile_may_be_of_library(build, compile))
            strings_add_all(sources, compile->sources);
    strings_sort(sources);
    return sources;
}

static bool have_same_commands(const GPtrArray *before, const GPtrArray *after)
{
    for (guint i = 0; before && i < MIN(before->len, after->len); i++)
        if (!strings_equal(((const Compile *)before->pdata[i])->arguments,
                           ((const Compile *)after->pdata[i])->arguments))
            return false;
    return before && before->len == after->len;
}

static GHashTable *names_that_differ(Arena *arena, Revised before, Revised after,
                                     const Strings *files)
{
    Strings *macros = arena_list(arena);
    Strings *names = arena_list(arena);
    EACH (const char, path, files)
        if (role_is_header(path_role(path)))
            names_declared_otherwise(before.workspace, after.workspace, path, macros, names);
    Strings *headers = arena_list(arena);
    EACH (const char, path, after.tree->files->files)
        if (role_is_header(path_role(path)))
            strings_add(headers, path);
    names_declared_with(after.workspace, headers, macros, names);
    strings_add_all(names, macros);
    GHashTable *set = arena_table(arena, slice_hash, slice_equal);
    EACH (const char, name, names)
        g_hash_table_add(set, arena_copy(arena, &(Slice){name, strlen(name)}, sizeof(Slice)));
    return set;
}

/* A file that is no header, such as a table, may be included too. */
static bool rests_on(const Source *source, GHashTable *names, GHashTable *file_names)
{
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        g_autofree char *name =
            line->kind == DIRECTIVE_INCLUDE ? g_strndup(line->name.start, line->name.length) : NULL;
        if (name && g_hash_table_contains(file_names, path_name(name)))
            return true;
    }
    Lexer lexer = lexer_for_fragment(source->text);
    for (Slice word; g_hash_table_size(names) > 0 && lexer_next_word(&lexer, &word);)
        if (g_hash_table_contains(names, &word))
            return true;
    return false;
}

static Strings *files_that_differ(Arena *arena, Revised before, Revised after,
                                  const Strings *changed)
{
    Strings *made = arena_list(arena);
    sources_list_supplied(before.workspace->sources, made);
    sources_list_supplied(after.workspace->sources, made);
    Strings *files = arena_list(arena);
    strings_add_all(files, changed);
    EACH (const char, path, made)
        if (site_relative(&after.tree->site, path) && differs(before, after, path))
            strings_add(files, path);
    strings_sort(files);
    return files;
}

static void choose_sources(Arena *arena, Revised before, Revised after, const Strings *files,
                           Strings *out)
{
    GHashTable *names = names_that_differ(arena, before, after, files);
    GHashTable *file_names = arena_table(arena, g_str_hash, g_str_equal);
    EACH (const char, path, files)
        if (!role_is_header(path_role(path)))
            g_hash_table_add(file_names, (void *)path_name(path));
    const Strings *sources = sources_of_libraries(arena, after.tree->build);
    EACH (const char, path, sources) {
        const Source *source = source_load(after.workspace->sources, path, NULL);
        if (strings_have(files, path) || (source && rests_on(source, names, file_names)) ||
            !have_same_commands(tree_compiles_of(before.tree, path),
                                tree_compiles_of(after.tree, path)))
            strings_add(out, path);
    }
}

/* Those of the libraries' sources that a step writes. */
static void add_generated_sources(Arena *arena, const Description *build, Strings *out)
{
    const Strings *sources = sources_of_libraries(arena, build);
    EACH (const Step, step, build->steps)
        EACH (const char, path, step->outputs)
            if (role_is_source(path_role(path)) && strings_have(sources, path))
                strings_add(out, path);
}

bool relinking_find(Arena *arena, Revised before, Revised after, const Strings *changed,
                    Relinking *out, GError **error)
{
    *out = (Relinking){false, arena_list(arena), arena_list(arena)};
    add_link_inputs(after.tree, out->inputs);
    Strings *wanted = arena_list(arena);
    EACH (const char, path, out->inputs)
        if (path_role(path) != ROLE_LIBRARY)
            strings_add(wanted, path);
    add_generated_sources(arena, after.tree->build, wanted);
    if (!generate(before, after, wanted, error))
        return false;
    const Strings *files = files_that_differ(arena, before, after, changed);
    out->needs_linker = !have_same_links(before.tree->build, after.tree->build);
    EACH (const char, path, files)
        out->needs_linker |= strings_have(out->inputs, path);
    choose_sources(arena, before, after, files, out->sources);
    return out->needs_linker || out->sources->len == 0 ||
           generate(before, after, out->sources, error);
}
