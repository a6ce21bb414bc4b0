#include "contract/dependencies.h"

#include "base/paths.h"
#include "model/target.h"

#include <string.h>

static const char *path_of(const Node *map, const char *key, const char *folder)
{
    return node_text(map, key) ? path_from(folder, node_text(map, key)) : NULL;
}

/* With a NULL folder the strings stay as they are. */
static Strings *list_of(Arena *arena, const Node *map, const char *key, const char *folder)
{
    Strings *list = arena_list(arena);
    node_strings(map, key, list);
    for (guint i = 0; folder && i < list->len; i++)
        list->pdata[i] = (void *)path_from(folder, list->pdata[i]);
    return list;
}

GPtrArray *dependencies_read(Arena *arena, const Node *root, const char *folder)
{
    GPtrArray *dependencies = arena_list(arena);
    EACH (const Node, node, node_children(node_get(root, "dependencies"))) {
        Dependency dependency = {node->key, path_of(node, "reference", folder),
                                 list_of(arena, node, "against", folder),
                                 list_of(arena, node, "sources", NULL), arena_list(arena)};
        EACH (const Node, probe, node_children(node_get(node, "probes")))
            g_ptr_array_add(
                dependency.probes,
                arena_copy(arena, &(MacroSetting){probe->key, probe->text}, sizeof(MacroSetting)));
        g_ptr_array_add(dependencies, arena_copy(arena, &dependency, sizeof dependency));
    }
    return dependencies;
}

LinkPolicy *link_policy_read(Arena *arena, const Node *root, const char *folder)
{
    const Node *node = node_get(root, "links");
    LinkPolicy policy = {list_of(arena, node, "roots", NULL), list_of(arena, node, "plugins", NULL),
                         list_of(arena, node, "forbid", NULL),
                         list_of(arena, node, "library_path", folder),
                         path_of(node, "sysroot", folder)};
    return arena_copy(arena, &policy, sizeof policy);
}

GPtrArray *capabilities_read(Arena *arena, const Node *root, const char *folder)
{
    GPtrArray *capabilities = arena_list(arena);
    EACH (const Node, node, node_children(node_get(root, "capabilities"))) {
        const char *expect = node_text(node, "expect");
        CapabilityRule rule = {node_text(node, "macro"), list_of(arena, node, "include", NULL),
                               !expect ? ANSWER_UNKNOWN
                               : strcmp(expect, "yes") == 0 || strcmp(expect, "true") == 0
                                   ? ANSWER_YES
                                   : ANSWER_NO,
                               path_of(node, "prefix", folder)};
        g_ptr_array_add(capabilities, arena_copy(arena, &rule, sizeof rule));
    }
    return capabilities;
}
