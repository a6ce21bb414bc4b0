#include "contract/contract.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/shipped.h"
#include "base/words.h"
#include "contract/schema.h"

#include <string.h>

static Strings *strings_of(Arena *arena, const Node *map, const char *key)
{
    Strings *list = arena_list(arena);
    node_strings(map, key, list);
    return list;
}

static int64_t integer_of(const Node *map, const char *key, int64_t otherwise)
{
    node_integer(node_get(map, key), &otherwise);
    return otherwise;
}

static HeaderSettings read_header_settings(Arena *arena, const Node *map)
{
    return (HeaderSettings){strings_of(arena, map, "include_dirs"), strings_of(arena, map, "flags"),
                            strings_of(arena, map, "exclude")};
}

static bool read_targets(Contract *contract, const Node *root, GError **error)
{
    if (!targets_load(&contract->known_targets, contract->arena, node_get(root, "target_settings"),
                      contract->folder, error))
        return false;
    EACH (const Node, node, node_children(node_get(root, "targets"))) {
        g_autoptr(GError) unknown = NULL;
        const Target *target = targets_find(&contract->known_targets, node->text, &unknown);
        if (!target)
            return fail_at(error, node->place, "%s", unknown->message);
        if (!g_ptr_array_find(contract->targets, target, NULL))
            g_ptr_array_add(contract->targets, (void *)target);
    }
    return true;
}

static bool add_configuration(Contract *contract, const char *name, const Node *node,
                              GError **error)
{
    Arena *arena = contract->arena;
    const char *tree = node_text(node, "tree");
    Configuration *configuration = ARENA_NEW(arena, Configuration);
    *configuration =
        (Configuration){g_intern_string(name), arena_list(arena), strings_of(arena, node, "flags"),
                        tree ? path_from(contract->folder, tree) : NULL};
    g_ptr_array_add(contract->configurations, configuration);
    return macros_read(arena, node, configuration->macros, error);
}

static bool read_configurations(Contract *contract, const Node *root, GError **error)
{
    EACH (const Node, node, node_children(node_get(root, "configurations"))) {
        if (!*node->key || strchr(node->key, '/'))
            return fail_at(error, node->key_place,
                           "a configuration's name becomes part of a file name; leave out the /");
        if (!add_configuration(contract, node->key, node, error))
            return false;
    }
    return contract->configurations->len > 0 || add_configuration(contract, "default", NULL, error);
}

static bool read_pads(Contract *contract, const Node *root, GError **error)
{
    EACH (const Node, node, node_children(node_get(root, "pads"))) {
        PadRule *rule = ARENA_NEW(contract->arena, PadRule);
        *rule = (PadRule){
            .wrapper = node_text(node, "wrapper"),
            .type = node_text(node, "type"),
            .fits = node_text(node, "fits"),
            .bytes = (uint64_t)integer_of(node, "bytes", 0),
            .min_free_bytes = integer_of(node, "min_free_bytes", -1),
            .headers = strings_of(contract->arena, node, "header"),
            .place = node->place,
        };
        if (!rule->wrapper == !rule->type || (rule->wrapper && rule->fits))
            return fail_at(error, node->place,
                           "a pad is 'wrapper: NAME', or 'type: NAME' with 'bytes' or 'fits'");
        if (rule->type && !rule->fits == !rule->bytes)
            return fail_at(error, node->place, "say what %s must fit: either 'bytes' or 'fits'",
                           rule->type);
        g_ptr_array_add(contract->pads, rule);
    }
    return true;
}

static bool is_date(const char *text)
{
    g_autofree char *noon = g_strconcat(text, "T12:00:00Z", NULL);
    g_autoptr(GDateTime) date = wildcard_matches("????"
                                                 "-??"
                                                 "-??",
                                                 text)
                                    ? g_date_time_new_from_iso8601(noon, NULL)
                                    : NULL;
    return date != NULL;
}

static bool read_waiver(Contract *contract, const Node *node, Waiver *waiver, GError **error)
{
    *waiver = (Waiver){.subject = node_text(node, "subject"),
                       .targets = arena_list(contract->arena),
                       .reason = node_text(node, "reason"),
                       .until = node_text(node, "until"),
                       .place = node->place};
    const Node *rule = node_get(node, "rule");
    if (!rule_named(rule->text, &waiver->rule))
        return fail_at(error, rule->place, "unknown rule '%s'%s", rule->text,
                       rule_suggestion(rule->text));
    if (rules[waiver->rule].severity == SEVERITY_UNCHECKED && waiver->rule != RULE_DLSYM_UNRESOLVED)
        return fail_at(error, rule->place,
                       "%s cannot be waived: what could not be checked never passes", rule->text);
    if (!waiver->reason[strspn(waiver->reason, " \t\n")])
        return fail_at(error, node_get(node, "reason")->place, "a waiver needs a reason");
    if (waiver->until && !is_date(waiver->until))
        return fail_at(error, node_get(node, "until")->place,
                       "'until' must be a date such as 2030-06-30");
    EACH (const Node, name, node_children(node_get(node, "targets"))) {
        g_autoptr(GError) unknown = NULL;
        const Target *target = targets_find(&contract->known_targets, name->text, &unknown);
        if (!target)
            return fail_at(error, name->place, "%s", unknown->message);
        strings_add(waiver->targets, target->name);
    }
    return true;
}

static bool read_waivers(Contract *contract, const Node *root, GError **error)
{
    EACH (const Node, node, node_children(node_get(root, "waivers"))) {
        Waiver *waiver = ARENA_NEW(contract->arena, Waiver);
        if (!read_waiver(contract, node, waiver, error))
            return false;
        g_ptr_array_add(contract->waivers, waiver);
    }
    return true;
}

static Contract *parse(const char *path, const char *folder, const char *text, size_t length,
                       GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const Node *root = yaml_read(arena, path ? path : CONTRACT_FILE, text, length, error);
    if (!root || !schema_accepts(root, error))
        return NULL;
    Contract *contract = ARENA_NEW(arena, Contract);
    *contract = (Contract){
        .arena = arena,
        .path = g_intern_string(path),
        .folder = folder,
        .name = node_text(root, "name"),
        .targets = arena_list(arena),
        .configurations = arena_list(arena),
        .headers = strings_of(arena, root, "headers"),
        .always = read_header_settings(arena, root),
        .installed = read_header_settings(arena, node_get(root, "installed")),
        .macros = arena_list(arena),
        .compiler = node_text(root, "compiler"),
        .min_free_bytes = integer_of(root, "min_free_bytes", 0),
        .pads = arena_list(arena),
        .public = strings_of(arena, root, "public"),
        .internal = strings_of(arena, root, "internal"),
        .baseline =
            node_text(root, "baseline") ? path_from(folder, node_text(root, "baseline")) : NULL,
        .soname = node_text(root, "soname"),
        .sources = strings_of(arena, root, "sources"),
        .dependencies = dependencies_read(arena, root, folder),
        .links = link_policy_read(arena, root, folder),
        .capabilities = capabilities_read(arena, root, folder),
        .waivers = arena_list(arena),
    };
    if (!read_targets(contract, root, error) || !read_configurations(contract, root, error) ||
        !macros_read(arena, root, contract->macros, error) || !read_pads(contract, root, error) ||
        !read_waivers(contract, root, error))
        return NULL;
    arena = NULL;
    return contract;
}

Contract *contract_parse(const char *path, const char *text, size_t length, GError **error)
{
    return parse(path, path_real(path_folder(path)), text, length, error);
}

static Contract *load_shipped(const char *name, GError **error)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    for (const ShippedFile *file = shipped_files; file->name; file++) {
        if (!g_str_has_suffix(file->name, ".yaml") || strcmp(file->name, "targets.yaml") == 0)
            continue;
        const char *stem = intern_take(g_strndup(file->name, strlen(file->name) - strlen(".yaml")));
        if (strcmp(stem, name) == 0) {
            Contract *contract =
                parse(file->name, path_real("."), file->text, strlen(file->text), error);
            if (contract)
                contract->shipped = true;
            return contract;
        }
        strings_add(names, stem);
    }
    g_autofree char *list = strings_in_words(names);
    return fail_null(error, "%s: no such contract file%s\n  shipped contracts: %s", name,
                     did_you_mean(name, names), list);
}

Contract *contract_load(const char *name, GError **error)
{
    if (!name)
        return parse(NULL, path_real("."), "", 0, error);
    if (!path_is_file(name))
        return load_shipped(name, error);
    size_t length = 0;
    g_autofree char *text = file_read(name, LIMIT_CONTRACT_BYTES, &length, error);
    return text ? contract_parse(name, text, length, error) : NULL;
}

void contract_free(Contract *contract)
{
    arena_free(contract->arena);
}

bool contract_has_drift(const Contract *contract)
{
    return contract->dependencies->len + contract->links->forbid->len +
               contract->capabilities->len >
           0;
}

bool contract_is_only_drift(const Contract *contract)
{
    return contract_has_drift(contract) && !contract->baseline && contract->min_free_bytes <= 0 &&
           contract->pads->len + contract->headers->len + contract->public->len == 0;
}
