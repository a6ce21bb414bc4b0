#include "plan/inventory.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/words.h"
#include "binary/dynamic.h"
#include "binary/reader.h"
#include "package/unpack.h"

#include <string.h>

enum {
    LARGEST_UNNAMED_HEADER_BYTES = 4 << 20
};

typedef struct {
    Inventory *inventory;
    const Tree *tree;
    Strings *libtool_folders;
} Walk;

const char *inventory_relative(const Inventory *inventory, const char *path)
{
    const char *below = path_below_any(path, inventory->roots);
    return below ? below : path;
}

bool inventory_holds(const Inventory *inventory, const char *path)
{
    return path_below_any(path, inventory->roots) != NULL;
}

bool inventory_has_output(const Inventory *inventory, const char *template)
{
    const char *output = template_output(template);
    return g_hash_table_contains(inventory->built_names, output) ||
           g_hash_table_contains(inventory->paths, path_from(path_folder(template), output));
}

static Entry *enter_as(Ledger *ledger, const char *path, Role role)
{
    EntryKind kind = role == ROLE_LIBRARY   ? ENTRY_LIBRARY
                     : role_is_source(role) ? ENTRY_SOURCE
                                            : ENTRY_HEADER;
    return ledger_enter(ledger, kind, path, NULL);
}

Entry *ledger_enter_file(Ledger *ledger, const char *path)
{
    return enter_as(ledger, path, path_role(path));
}

static bool belongs(const char *folder, void *data)
{
    const Walk *walk = data;
    if (is_one_of(path_name(folder), "CMakeFiles meson-private autom4te.cache"))
        return false;
    if (site_is_other_build(walk->tree ? &walk->tree->site : NULL, folder)) {
        entry_skip(ledger_enter(walk->inventory->ledger, ENTRY_FOLDER, folder, NULL),
                   "it is another build tree");
        return false;
    }
    if (folder_has(folder, ".libs"))
        strings_add(walk->libtool_folders, path_from(folder, ".libs"));
    return true;
}

/* C++ libraries name headers with no suffix, as the standard library does. */
static bool is_unnamed_header(const char *path)
{
    g_autofree char *text = strchr(path_name(path), '.')
                                ? NULL
                                : file_read(path, LARGEST_UNNAMED_HEADER_BYTES, NULL, NULL);
    return text && !g_str_has_prefix(text, "#!") &&
           g_regex_match_simple("^[ \\t]*#[ \\t]*(pragma[ \\t]+once|ifndef[ \\t]+(\\w+)\\s+#[ "
                                "\\t]*define[ \\t]+\\2)\\b",
                                skip_byte_order_mark(text), G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* A build tree says what it compiles, so only in a plain folder does a file's content count. */
static Role role_of(const Walk *walk, const char *path)
{
    Role role = path_role(path);
    if (role != ROLE_NONE || walk->tree || g_str_has_suffix(path, ".debug"))
        return role;
    FileKind kind = path_is_file(path) ? binary_file_kind(path, NULL) : FILE_IS_TEXT;
    if (kind == FILE_IS_BINARY && path_is_package(path)) {
        entry_refuse(enter_as(walk->inventory->ledger, path, ROLE_LIBRARY),
                     "it is a package in a folder",
                     "name each package as an input; diff has --old and --new for that");
        return ROLE_NONE;
    }
    if (kind != FILE_IS_BINARY)
        return kind == FILE_IS_TEXT && is_unnamed_header(path) ? ROLE_CXX_HEADER : ROLE_NONE;
    g_autoptr(Arena) arena = arena_new();
    const Dynamic *dynamic = dynamic_read(arena, path, NULL);
    if (!dynamic || !(dynamic->is_program || dynamic->is_debug_file))
        return ROLE_LIBRARY;
    entry_skip(enter_as(walk->inventory->ledger, path, ROLE_LIBRARY),
               dynamic->is_program ? "it is a program" : "it is a separate debug file");
    return ROLE_NONE;
}

static bool is_library(const char *path, void *context G_GNUC_UNUSED)
{
    return path_role(path) == ROLE_LIBRARY;
}

static bool path_is_hidden(const char *relative)
{
    return relative[0] == '.' || strstr(relative, "/.");
}

/* A library's other names are links to it, unless the walk passes it over as hidden. */
static bool is_other_name(const Inventory *inventory, const char *path)
{
    const char *real = path_real(path);
    const char *relative = inventory_relative(inventory, real);
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK) && relative != real &&
           (!path_is_hidden(relative) || strcmp(path_name(path_folder(real)), ".libs") == 0);
}

#define EXAMPLE "it is under share/, with the examples and the documentation"

static bool is_documentation(const Walk *walk, const char *path)
{
    const char *relative = inventory_relative(walk->inventory, path);
    return !walk->tree && (g_str_has_prefix(relative, "share/") || strstr(relative, "/share/")) &&
           !g_str_has_prefix(relative, "include/") && !g_str_has_prefix(relative, "usr/include/");
}

static void add_file(const Walk *walk, const char *path, const Strings *exclude)
{
    Inventory *inventory = walk->inventory;
    g_hash_table_add(inventory->names, (void *)g_intern_string(path_name(path)));
    g_hash_table_add(inventory->paths, (void *)path);
    if (walk->tree && path_below(path, walk->tree->site.build_folder))
        g_hash_table_add(inventory->built_names, (void *)g_intern_string(path_name(path)));
    if (g_str_has_suffix(path, ".pc"))
        strings_add(inventory->package_files, path);
    if (is_documentation(walk, path)) {
        if (path_role(path) != ROLE_NONE)
            entry_skip(ledger_enter_file(inventory->ledger, path), EXAMPLE);
        return;
    }
    Role role = role_of(walk, path);
    if (role == ROLE_LIBRARY && binary_is_linker_script(path)) {
        entry_skip(enter_as(inventory->ledger, path, role), "it is a linker script");
        return;
    }
    if (role == ROLE_NONE || (role == ROLE_LIBRARY && is_other_name(inventory, path)))
        return;
    if (role == ROLE_TEMPLATE)
        g_hash_table_add(inventory->templated, (void *)template_output(path));
    Entry *entry = enter_as(inventory->ledger, path, role);
    if (!path_matches_any(inventory_relative(inventory, path), exclude)) {
        g_ptr_array_add(inventory->files[role], (void *)path);
        return;
    }
    entry_exclude(entry, "the contract excludes it");
    if (role_is_header(role))
        g_ptr_array_add(inventory->excluded_headers, (void *)path);
}

/* A tree's links may wait for the build, and its compiler says which files it misses. */
static void add_dangling(const Walk *walk, const char *path, const Strings *exclude)
{
    if (walk->tree || path_role(path) == ROLE_NONE)
        return;
    Entry *entry = ledger_enter_file(walk->inventory->ledger, path);
    if (path_matches_any(inventory_relative(walk->inventory, path), exclude))
        entry_exclude(entry, "the contract excludes it");
    else if (is_documentation(walk, path))
        entry_skip(entry, EXAMPLE);
    else if (path_role(path) == ROLE_LIBRARY)
        strings_add(walk->inventory->dangling_libraries, path);
    else
        entry_refuse(entry, "it is a link to a file that does not exist",
                     "restore the file, or leave the link out with 'exclude' in the contract");
}

Inventory *inventory_take(const Workspace *workspace, const Strings *roots, const Tree *tree,
                          const Strings *exclude, Ledger *ledger, GError **error)
{
    Arena *arena = workspace->arena;
    Inventory *inventory = ARENA_NEW(arena, Inventory);
    *inventory = (Inventory){.ledger = ledger,
                             .roots = roots,
                             .excluded_headers = arena_list(arena),
                             .dangling_libraries = arena_list(arena),
                             .package_files = arena_list(arena),
                             .names = arena_table(arena, NULL, NULL),
                             .paths = arena_table(arena, NULL, NULL),
                             .built_names = arena_table(arena, NULL, NULL),
                             .templated = arena_table(arena, NULL, NULL)};
    for (Role role = 0; role < ROLE_COUNT; role++)
        inventory->files[role] = arena_list(arena);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(Strings) replaced = g_ptr_array_new();
    sources_list_replaced(workspace->sources, replaced);
    sources_list_supplied(workspace->sources, replaced);
    EACH (const char, root, roots) {
        g_autoptr(Strings) files = g_ptr_array_new();
        g_autoptr(Strings) libtool_folders = g_ptr_array_new();
        Walk walk = {inventory, tree, libtool_folders};
        if (folder_has(root, ".libs"))
            strings_add(libtool_folders, path_from(root, ".libs"));
        g_autoptr(Strings) dangling = g_ptr_array_new();
        if (!files_and_dangling_below(root, NULL, belongs, &walk, files, dangling, error))
            return NULL;
        EACH (const char, path, dangling)
            add_dangling(&walk, path, exclude);
        EACH (const char, folder, libtool_folders)
            if (!files_below(folder, is_library, NULL, NULL, files, error))
                return NULL;
        EACH (const char, path, replaced)
            if (path_below(path, root) && !path_is_hidden(path_below(path, root)) &&
                !strstr(path_below(path, root), "CMakeFiles/") && !path_is_file(path))
                strings_add(files, path);
        EACH (const char, path, files)
            if (g_hash_table_add(seen, (void *)path) &&
                !(replaced->len > 0 && source_is_replaced(workspace->sources, path) &&
                  !source_exists(workspace->sources, path)))
                add_file(&walk, path, exclude);
    }
    return inventory;
}
