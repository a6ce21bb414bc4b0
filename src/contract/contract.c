#include "contract/contract.h"

#include "base/lexer.h"
#include "base/paths.h"

#include <string.h>

/* One part on its way into the contract. */
typedef struct {
    Contract *contract;
    const ContractPart *part;
    const Strings *input_folders;
} Merge;

static int64_t integer_of(const Node *map, const char *key, int64_t otherwise)
{
    node_integer(node_get(map, key), &otherwise);
    return otherwise;
}

static void take_text(const Node *map, const char *key, const char **text)
{
    if (node_text(map, key))
        *text = node_text(map, key);
}

static bool is_elsewhere(const Merge *merge)
{
    return !merge->part->shipped && merge->part->folder != merge->contract->folder;
}

static bool input_has(const Merge *merge, const char *path)
{
    EACH (const char, folder, merge->input_folders)
        if (folder_has(folder, path))
            return true;
    return false;
}

/* These are looked for in the input, and then in the contract's folder. One that is only beside a
 * part in another folder is made absolute. */
static void add_paths(const Merge *merge, const Node *map, const char *key, Strings *out)
{
    g_autoptr(Strings) paths = g_ptr_array_new();
    node_strings(map, key, paths);
    const char *folder = merge->part->folder;
    EACH (const char, path, paths)
        strings_add_once(out,
                         is_elsewhere(merge) && folder_has(folder, path) && !input_has(merge, path)
                             ? path_from(folder, path)
                             : path);
}

/* With no input folder, these are only matched against the files that were named. */
static void add_header_patterns(const Merge *merge, const Node *map, const char *key, Strings *out)
{
    if (merge->input_folders->len > 0)
        add_paths(merge, map, key, out);
    else
        node_strings(map, key, out);
}

static void read_header_settings(const Merge *merge, const Node *map, HeaderSettings *settings)
{
    bool from_part = is_elsewhere(merge) && merge->input_folders->len == 0;
    EACH (const Node, node, node_children(node_get(map, "include_dirs")))
        strings_add(settings->include_dirs,
                    from_part ? path_from(merge->part->folder, node->text) : node->text);
    node_strings(map, "flags", settings->flags);
    node_strings(map, "exclude", settings->exclude);
}

static bool read_targets(Contract *contract, const Node *root, GError **error)
{
    EACH (const Node, node, node_children(node_get(root, "targets"))) {
        g_autoptr(GError) unknown = NULL;
        if (!targets_add_named(&contract->known_targets, node->text, contract->targets, &unknown))
            return fail_at(error, node->place, "%s", unknown->message);
    }
    return true;
}

/* Adds it when it is new. */
static Configuration *configuration_named(Contract *contract, const char *name)
{
    EACH (Configuration, known, contract->configurations)
        if (strcmp(known->name, name) == 0)
            return known;
    Arena *arena = contract->arena;
    Configuration *configuration = ARENA_NEW(arena, Configuration);
    *configuration =
        (Configuration){g_intern_string(name), arena_list(arena), arena_list(arena), NULL};
    g_ptr_array_add(contract->configurations, configuration);
    return configuration;
}

static bool read_configurations(Contract *contract, const ContractPart *part, GError **error)
{
    EACH (const Node, node, node_children(node_get(part->root, "configurations"))) {
        if (!*node->key || strchr(node->key, '/'))
            return fail_at(error, node->key_place,
                           "a configuration's name becomes part of a file name; leave out the /");
        Configuration *configuration = configuration_named(contract, node->key);
        node_strings(node, "flags", configuration->flags);
        if (node_text(node, "tree"))
            configuration->tree = path_from(part->folder, node_text(node, "tree"));
        if (!macros_read(contract->arena, node, part->shipped, configuration->macros, error))
            return false;
    }
    return true;
}

/* A type may have several limits, and one more does not replace the others. */
static bool refines(const PadRule *later, const PadRule *earlier)
{
    if (later->wrapper != earlier->wrapper || later->type != earlier->type)
        return false;
    return later->fits ? later->fits == earlier->fits : !later->bytes || !earlier->fits;
}

static void refine(PadRule *rule, const PadRule *later)
{
    if (later->bytes)
        rule->bytes = later->bytes;
    if (later->min_free_bytes >= 0)
        rule->min_free_bytes = later->min_free_bytes;
    EACH (const char, header, later->headers)
        strings_add_once(rule->headers, header);
    rule->place = later->place;
}

static bool read_pads(const Merge *merge, GError **error)
{
    Contract *contract = merge->contract;
    guint inherited = contract->pads->len;
    EACH (const Node, node, node_children(node_get(merge->part->root, "pads"))) {
        PadRule rule = {
            .wrapper = node_text(node, "wrapper"),
            .type = node_text(node, "type"),
            .fits = node_text(node, "fits"),
            .bytes = (uint64_t)integer_of(node, "bytes", 0),
            .min_free_bytes = integer_of(node, "min_free_bytes", -1),
            .headers = arena_list(contract->arena),
            .place = node->place,
        };
        add_header_patterns(merge, node, "header", rule.headers);
        if (!rule.wrapper == !rule.type || (rule.wrapper && rule.fits))
            return fail_at(error, node->place,
                           "a pad is 'wrapper: NAME', or 'type: NAME' with 'bytes' or 'fits'");
        bool refined = false;
        for (guint i = 0; i < inherited; i++)
            if (refines(&rule, contract->pads->pdata[i])) {
                refine(contract->pads->pdata[i], &rule);
                refined = true;
            }
        if (rule.type && (rule.fits ? rule.bytes != 0 : !rule.bytes && !refined))
            return fail_at(error, node->place, "say what %s must fit: either 'bytes' or 'fits'",
                           rule.type);
        if (!refined)
            g_ptr_array_add(contract->pads, arena_copy(contract->arena, &rule, sizeof rule));
    }
    return true;
}

static bool is_date(const char *text)
{
    if (!text_matches(text, "^\\d{4}-\\d\\d-\\d\\d$"))
        return false;
    g_autofree char *noon = g_strconcat(text, "T12:00:00Z", NULL);
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(noon, NULL);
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
    if (!rule_can_be_waived(waiver->rule))
        return fail_at(error, rule->place,
                       "%s cannot be waived: a run that checked nothing never passes", rule->text);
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

static void read_drift(const Merge *merge)
{
    Contract *contract = merge->contract;
    const Node *root = merge->part->root;
    const char *folder = merge->part->folder;
    add_paths(merge, root, "sources", contract->sources);
    EACH (const Node, node, node_children(node_get(root, "dependencies")))
        add_paths(merge, node, "sources",
                  dependency_read(contract->arena, node, folder, contract->dependencies)->sources);
    const Node *links = node_get(root, "links");
    link_policy_read(links, folder, contract->links);
    add_paths(merge, links, "roots", contract->links->roots);
    add_paths(merge, links, "plugins", contract->links->plugins);
    capabilities_read(contract->arena, root, folder, contract->capabilities);
}

static void read_conventions(Contract *contract, const Node *map)
{
    for (Convention convention = CONVENTION_NONE + 1; convention < CONVENTION_COUNT; convention++) {
        Strings **patterns = &contract->conventions.patterns[convention];
        if (!*patterns)
            *patterns = arena_list(contract->arena);
        node_strings(map, convention_key(convention), *patterns);
    }
}

static bool read_part(const Merge *merge, GError **error)
{
    Contract *contract = merge->contract;
    const Node *root = merge->part->root;
    take_text(root, "name", &contract->name);
    take_text(root, "compiler", &contract->compiler);
    take_text(root, "soname", &contract->soname);
    if (node_text(root, "baseline"))
        contract->baseline = path_from(merge->part->folder, node_text(root, "baseline"));
    contract->min_free_bytes = integer_of(root, "min_free_bytes", contract->min_free_bytes);
    add_header_patterns(merge, root, "headers", contract->headers);
    add_header_patterns(merge, root, "public", contract->public);
    node_strings(root, "internal", contract->internal);
    if (node_get(root, "same_on_every_target") && !contract->same_on_every_target)
        contract->same_on_every_target = arena_list(contract->arena);
    node_strings(root, "same_on_every_target", contract->same_on_every_target);
    read_header_settings(merge, root, &contract->always);
    read_header_settings(merge, node_get(root, "installed"), &contract->installed);
    read_conventions(contract, node_get(root, "conventions"));
    read_drift(merge);
    return read_targets(contract, root, error) &&
           read_configurations(contract, merge->part, error) &&
           macros_read(contract->arena, root, merge->part->shipped, contract->macros, error) &&
           read_pads(merge, error) && read_waivers(contract, root, error);
}

/* One part may say what is forbidden, and another where to look. */
static bool links_are_whole(const Contract *contract, GError **error)
{
    const Node *links = NULL;
    EACH (const ContractPart, part, contract->parts) {
        const Node *own = node_get(part->root, "links");
        if (node_get(own, "forbid"))
            return true;
        links = own ? own : links;
    }
    return !links || fail_at(error, links->place, "'links' needs the key 'forbid'");
}

static bool combine(Contract *contract, const Strings *input_folders, GError **error)
{
    if (!targets_load(&contract->known_targets, contract->arena, error))
        return false;
    EACH (const ContractPart, part, contract->parts) {
        if (!part->shipped || !contract->path || contract->shipped) {
            contract->path = part->path;
            contract->folder = part->folder;
            contract->shipped = part->shipped;
        }
        /* First, because any part may name a target that another defines. */
        if (!targets_apply(&contract->known_targets, contract->arena,
                           node_get(part->root, "target_settings"), part->folder, error))
            return false;
    }
    EACH (const ContractPart, part, contract->parts)
        if (!read_part(&(Merge){contract, part, input_folders}, error))
            return false;
    if (contract->configurations->len == 0)
        configuration_named(contract, "default");
    return links_are_whole(contract, error);
}

static Contract *contract_new(void)
{
    Arena *arena = arena_new();
    Contract *contract = ARENA_NEW(arena, Contract);
    *contract = (Contract){
        .arena = arena,
        .parts = arena_list(arena),
        .folder = path_real("."),
        .targets = arena_list(arena),
        .configurations = arena_list(arena),
        .headers = arena_list(arena),
        .always = {arena_list(arena), arena_list(arena), arena_list(arena)},
        .installed = {arena_list(arena), arena_list(arena), arena_list(arena)},
        .macros = arena_list(arena),
        .pads = arena_list(arena),
        .public = arena_list(arena),
        .internal = arena_list(arena),
        .sources = arena_list(arena),
        .dependencies = arena_list(arena),
        .links = link_policy_new(arena),
        .capabilities = arena_list(arena),
        .waivers = arena_list(arena),
    };
    return contract;
}

Contract *contract_parse(const char *path, const char *text, size_t length, GError **error)
{
    g_autoptr(Contract) contract = contract_new();
    return parts_add_text(contract->arena, contract->parts, path, text, length, error) &&
                   combine(contract, arena_list(contract->arena), error)
               ? g_steal_pointer(&contract)
               : NULL;
}

Contract *contract_load(const Strings *names, const Strings *input_folders, GError **error)
{
    g_autoptr(Contract) contract = contract_new();
    EACH (const char, name, names)
        if (!parts_add_named(contract->arena, contract->parts, name, error))
            return NULL;
    return combine(contract, input_folders, error) ? g_steal_pointer(&contract) : NULL;
}

void contract_free(Contract *contract)
{
    arena_free(contract->arena);
}

const char *contract_file_listing(const Contract *contract, const char *key, const char *pattern)
{
    const char *path = contract->path;
    EACH (const ContractPart, part, contract->parts)
        EACH (const Node, node, node_children(node_get(part->root, key)))
            if (g_strcmp0(node->text, pattern) == 0)
                path = part->path;
    return path;
}

bool contract_lists_own_headers(const Contract *contract)
{
    EACH (const ContractPart, part, contract->parts)
        if (!part->shipped && (node_children(node_get(part->root, "headers"))->len > 0 ||
                               node_children(node_get(part->root, "public"))->len > 0))
            return true;
    return false;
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
