#include "contract/parts.h"

#include "base/error.h"
#include "base/files.h"
#include "base/lexer.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/shipped.h"
#include "base/words.h"
#include "contract/schema.h"

#include <string.h>

enum {
    DEEPEST_EXTENDS = 32
};

typedef struct {
    Arena *arena;
    GPtrArray *done; /* ContractPart */
    GPtrArray *open; /* ContractPart; each extends the next */
} Loader;

/* Where a contract is named; both are NULL on the command line. */
typedef struct {
    const ContractPart *part;
    const Node *node;
} Mention;

static bool refuse(Mention mention, const char *message, GError **error)
{
    return mention.node ? fail_at(error, mention.node->place, "%s", message)
                        : fail(error, "%s", message);
}

static gboolean is_same_part(const void *left, const void *right)
{
    const ContractPart *a = left;
    const ContractPart *b = right;
    return a->shipped == b->shipped &&
           (a->shipped ? a->path == b->path : path_real(a->path) == path_real(b->path));
}

static bool may_open(const Loader *loader, const ContractPart *part, Mention mention,
                     GError **error)
{
    guint first = 0;
    if (g_ptr_array_find_with_equal_func(loader->open, part, is_same_part, &first)) {
        g_autoptr(GString) circle = g_string_new("contracts extend each other in a circle: ");
        EACH (const ContractPart, link, loader->open)
            if (link_index >= first)
                g_string_append_printf(circle, "%s -> ", link->path);
        g_string_append_printf(circle, "%s\n  remove one of these 'extends'", part->path);
        return refuse(mention, circle->str, error);
    }
    return loader->open->len < DEEPEST_EXTENDS ||
           refuse(mention,
                  arena_printf(loader->arena,
                               "'extends' is nested deeper than the limit of %d contracts; list "
                               "them in one 'extends'",
                               DEEPEST_EXTENDS),
                  error);
}

static bool add_named(Loader *loader, const char *name, Mention mention, GError **error);

static bool add_extended(Loader *loader, const ContractPart *part, GError **error)
{
    const Node *extends = node_get(part->root, "extends");
    if (extends && extends->kind == NODE_SCALAR)
        return add_named(loader, extends->text, (Mention){part, extends}, error);
    EACH (const Node, node, node_children(extends))
        if (!add_named(loader, node->text, (Mention){part, node}, error))
            return false;
    return true;
}

static bool add(Loader *loader, ContractPart part, Slice text, Mention mention, GError **error)
{
    if (g_ptr_array_find_with_equal_func(loader->done, &part, is_same_part, NULL))
        return true;
    if (!may_open(loader, &part, mention, error))
        return false;
    part.root = yaml_read(loader->arena, part.path, text.start, text.length, error);
    if (!part.root || !schema_accepts(part.root, error))
        return false;
    ContractPart *kept = arena_copy(loader->arena, &part, sizeof part);
    g_ptr_array_add(loader->open, kept);
    if (!add_extended(loader, kept, error))
        return false;
    g_ptr_array_add(loader->done, g_ptr_array_steal_index(loader->open, loader->open->len - 1));
    return true;
}

static ContractPart part_at(const char *path)
{
    return (ContractPart){.path = g_intern_string(path), .folder = path_real(path_folder(path))};
}

/* `path` is where a file of that name was looked for. */
static bool add_shipped(Loader *loader, const char *name, const char *path, Mention mention,
                        GError **error)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    for (const ShippedFile *file = shipped_files; file->name; file++) {
        if (!g_str_has_suffix(file->name, ".yaml") || strcmp(file->name, "targets.yaml") == 0)
            continue;
        const char *stem = intern_take(g_strndup(file->name, strlen(file->name) - strlen(".yaml")));
        if (strcmp(stem, name) == 0)
            return add(loader,
                       (ContractPart){g_intern_string(file->name), path_real("."), true, NULL},
                       (Slice){file->text, strlen(file->text)}, mention, error);
        strings_add(names, stem);
    }
    g_autofree char *list = strings_in_words(names);
    return refuse(mention,
                  arena_printf(loader->arena,
                               "%s: no such contract file%s\n  shipped contracts: %s", path,
                               did_you_mean(name, names), list),
                  error);
}

/* The path stays relative, so that messages do not depend on where the checkout is. */
static const char *path_beside(const ContractPart *part, const char *name)
{
    if (!part || g_path_is_absolute(name) || !strchr(part->path, '/'))
        return name;
    g_autofree char *folder = g_path_get_dirname(part->path);
    return intern_take(g_build_filename(folder, name, NULL));
}

static bool add_named(Loader *loader, const char *name, Mention mention, GError **error)
{
    const char *path = path_beside(mention.part, name);
    if ((mention.part && mention.part->shipped) || !path_is_file(path))
        return add_shipped(loader, name, path, mention, error);
    size_t length = 0;
    g_autoptr(GError) unread = NULL;
    g_autofree char *text = file_read(path, LIMIT_CONTRACT_BYTES, &length, &unread);
    return text ? add(loader, part_at(path), (Slice){text, length}, mention, error)
                : refuse(mention, unread->message, error);
}

bool parts_add_named(Arena *arena, GPtrArray *parts, const char *name, GError **error)
{
    return add_named(&(Loader){arena, parts, arena_list(arena)}, name, (Mention){0}, error);
}

bool parts_add_text(Arena *arena, GPtrArray *parts, const char *path, const char *text,
                    size_t length, GError **error)
{
    return add(&(Loader){arena, parts, arena_list(arena)}, part_at(path), (Slice){text, length},
               (Mention){0}, error);
}
