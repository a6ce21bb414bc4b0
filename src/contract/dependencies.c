#include "contract/dependencies.h"

#include "base/paths.h"
#include "contract/targets.h"

#include <string.h>

static const char *path_of(const Node *map, const char *key, const char *folder,
                           const char *otherwise)
{
    return node_text(map, key) ? path_from(folder, node_text(map, key)) : otherwise;
}

/* With a NULL folder the strings stay as they are. */
static Strings *add_list(Strings *list, const Node *map, const char *key, const char *folder)
{
    g_autoptr(Strings) more = g_ptr_array_new();
    node_strings(map, key, more);
    EACH (const char, text, more)
        strings_add_once(list, folder ? path_from(folder, text) : text);
    return list;
}

/* Adds it when it is new. */
static Dependency *dependency_named(Arena *arena, GPtrArray *dependencies, const char *name)
{
    EACH (Dependency, known, dependencies)
        if (strcmp(known->name, name) == 0)
            return known;
    Dependency *dependency = ARENA_NEW(arena, Dependency);
    *dependency = (Dependency){name, NULL, arena_list(arena), arena_list(arena), arena_list(arena)};
    g_ptr_array_add(dependencies, dependency);
    return dependency;
}

Dependency *dependency_read(Arena *arena, const Node *node, const char *folder,
                            GPtrArray *dependencies)
{
    Dependency *dependency = dependency_named(arena, dependencies, node->key);
    dependency->reference = path_of(node, "reference", folder, dependency->reference);
    add_list(dependency->against, node, "against", folder);
    EACH (const Node, probe, node_children(node_get(node, "probes")))
        macros_set(arena, dependency->probes, (MacroSetting){.name = probe->key, probe->text});
    return dependency;
}

LinkPolicy *link_policy_new(Arena *arena)
{
    LinkPolicy policy = {arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena),
                         NULL};
    return arena_copy(arena, &policy, sizeof policy);
}

void link_policy_read(const Node *node, const char *folder, LinkPolicy *policy)
{
    add_list(policy->forbid, node, "forbid", NULL);
    add_list(policy->library_path, node, "library_path", folder);
    policy->sysroot = path_of(node, "sysroot", folder, policy->sysroot);
}

void capabilities_read(Arena *arena, const Node *root, const char *folder, GPtrArray *capabilities)
{
    EACH (const Node, node, node_children(node_get(root, "capabilities"))) {
        const char *expect = node_text(node, "expect");
        CapabilityRule rule = {
            node_text(node, "macro"), add_list(arena_list(arena), node, "include", NULL),
            !expect                                                     ? ANSWER_UNKNOWN
            : strcmp(expect, "yes") == 0 || strcmp(expect, "true") == 0 ? ANSWER_YES
                                                                        : ANSWER_NO,
            path_of(node, "prefix", folder, NULL)};
        g_ptr_array_add(capabilities, arena_copy(arena, &rule, sizeof rule));
    }
}
