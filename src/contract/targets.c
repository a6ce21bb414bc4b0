#include "contract/targets.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/shipped.h"
#include "base/words.h"
#include "contract/abis.h"

#include <string.h>

void macros_set(Arena *arena, GPtrArray *macros, MacroSetting setting)
{
    EACH (MacroSetting, macro, macros)
        if (macro->name == setting.name) {
            *macro = setting;
            return;
        }
    g_ptr_array_add(macros, arena_copy(arena, &setting, sizeof setting));
}

bool macros_read(Arena *arena, const Node *map, bool shipped, GPtrArray *out, GError **error)
{
    EACH (const Node, node, node_children(node_get(map, "macros"))) {
        if (!*node->key || g_ascii_isdigit(node->key[0]) ||
            node->key[strspn(node->key, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")])
            return fail_at(error, node->key_place, "'%s' is not a macro name; write NAME: value",
                           node->key);
        if (node->kind == NODE_SCALAR && strpbrk(node->text, "\r\n"))
            return fail_at(error, node->place, "a macro's value must be on one line");
        MacroSetting macro = {node->key, node->kind == NODE_NULL ? NULL : node->text, shipped};
        /* To the preprocessor a bare `true` is an undefined name, and so zero. */
        if (macro.value && !node->quoted && is_one_of(node->text, "true True false False"))
            macro.value = g_ascii_tolower(node->text[0]) == 't' ? "1" : "0";
        macros_set(arena, out, macro);
    }
    return true;
}

static Target *look_up(const Targets *targets, const char *name)
{
    /* config.guess and clang put a vendor in the triple; Debian does not. */
    g_autoptr(GString) plain = g_string_new(name);
    g_string_replace(plain, "-pc-linux", "-linux", 1);
    g_string_replace(plain, "-unknown-linux", "-linux", 1);
    g_string_replace(plain, "-ibm-linux", "-linux", 1);
    EACH (Target, target, targets->all)
        if (strcmp(target->name, name) == 0 || strcmp(target->name, plain->str) == 0 ||
            strcmp(target->multiarch, plain->str) == 0 || strings_have(target->short_names, name))
            return target;
    return NULL;
}

static Target *add_target(Targets *targets, Arena *arena, const char *name)
{
    Target *target = ARENA_NEW(arena, Target);
    *target = (Target){
        .name = name,
        .triple = name,
        .multiarch = name,
        .libc_include = arena_printf(arena, "/usr/%s/include", name),
        .gcc = arena_printf(arena, "%s-gcc", name),
        .short_names = arena_list(arena),
        .flags = arena_list(arena),
        .toolchain_flags = arena_list(arena),
        .macros = arena_list(arena),
        .exclude = arena_list(arena),
    };
    g_ptr_array_add(targets->all, target);
    return target;
}

static bool apply(Target *target, Arena *arena, const Node *node, const char *folder,
                  GError **error)
{
    bool is_new = !target->abi;
    const struct {
        const char *key;
        const char **field;
        bool is_path;
    } fields[] = {
        {"triple", &target->triple, false},
        {"multiarch", &target->multiarch, false},
        {"sibling", &target->sibling, false},
        {"sysroot", &target->sysroot, true},
        {"libc_include", &target->libc_include, true},
        {"libc_package", &target->libc_package, false},
        {"gcc", &target->gcc, node_text(node, "gcc") && strchr(node_text(node, "gcc"), '/')},
        {"zig", &target->zig, false},
        {"gcc_package", &target->gcc_package, false},
        {"shares_host", &target->shares_host, false},
        {"shared_gcc_flag", &target->shared_gcc_flag, false},
        {"shared_stub", &target->shared_stub, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *text = node_text(node, fields[i].key);
        if (text)
            *fields[i].field = fields[i].is_path ? path_from(folder, text) : text;
    }
    if (node_get(node, "triple") || is_new)
        target->abi = abi_of_triple(target->triple);
    if (target->sysroot && target->abi->system == SYSTEM_GLIBC &&
        strcmp(path_real(target->sysroot), "/") == 0)
        target->sysroot = NULL;
    if (!node_get(node, "zig") &&
        (node_get(node, "triple") || node_get(node, "libc_include") || node_get(node, "gcc")))
        target->zig = NULL;
    if (node_get(node, "gcc") || node_get(node, "zig") || node_get(node, "triple") || is_new)
        target->by_clang = !node_get(node, "gcc") && (target->zig || target->abi->by_clang);
    /* A C library or a compiler that the contract names is never replaced by the host's. */
    if (node_get(node, "libc_include") && !node_get(node, "shares_host"))
        target->shared_stub = NULL;
    if (node_get(node, "gcc") && !node_get(node, "shares_host"))
        target->shared_gcc_flag = NULL;
    int64_t line_bytes = 0;
    if (node_integer(node_get(node, "cache_line_bytes"), &line_bytes))
        target->cache_line_bytes = (unsigned)MIN(line_bytes, UINT16_MAX);
    if (node_get(node, "freestanding"))
        target->freestanding = node_flag(node, "freestanding");
    node_strings(node, "names", target->short_names);
    node_strings(node, "flags", target->flags);
    node_strings(node, "exclude", target->exclude);
    if (node_get(node, "toolchain_flags"))
        g_ptr_array_set_size(target->toolchain_flags, 0);
    node_strings(node, "toolchain_flags", target->toolchain_flags);
    return macros_read(arena, node, false, target->macros, error);
}

static const char *suggestion(const Targets *targets, const char *name)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    EACH (const Target, target, targets->all) {
        strings_add(names, target->name);
        strings_add_all(names, target->short_names);
    }
    return did_you_mean(name, names);
}

bool targets_load(Targets *targets, Arena *arena, GError **error)
{
    const char *text = shipped_text("targets.yaml");
    const Node *shipped = yaml_read(arena, "targets.yaml", text, strlen(text), error);
    if (!shipped)
        return false;
    *targets = (Targets){arena_list(arena), 0, arena_list(arena)};
    node_strings(shipped, "c_library", targets->c_library);
    EACH (const Node, node, node_children(node_get(shipped, "targets"))) {
        Target *target = add_target(targets, arena, node->key);
        if (!apply(target, arena, node, "/", error))
            return false;
        /* A baseline has only the name. */
        target->abi = abi_of_triple(target->name);
    }
    targets->built_in = targets->all->len;
    return true;
}

bool targets_apply(Targets *targets, Arena *arena, const Node *settings, const char *folder,
                   GError **error)
{
    EACH (const Node, node, node_children(settings)) {
        Target *target = look_up(targets, node->key);
        if (!target && !strchr(node->key, '-') && !node_get(node, "triple"))
            return fail_at(error, node->key_place,
                           "unknown target '%s'%s\n  a new target is named by its triple, or has "
                           "the key 'triple'",
                           node->key, suggestion(targets, node->key));
        if (!apply(target ? target : add_target(targets, arena, node->key), arena, node, folder,
                   error))
            return false;
    }
    return true;
}

const Target *targets_find(const Targets *targets, const char *name, GError **error)
{
    const Target *found = look_up(targets, name);
    EACH (const Target, target, targets->all)
        if (!found && target->zig &&
            (strcmp(target->zig, name) == 0 || strcmp(target->triple, name) == 0))
            found = target;
    if (found)
        return found;
    g_autoptr(Strings) known = g_ptr_array_new();
    EACH (const Target, target, targets->all)
        strings_add(known, target->short_names->len ? target->short_names->pdata[0] : target->name);
    g_autofree char *list = strings_join(known, ", ");
    return fail_null(error,
                     "unknown target '%s'%s\n  known targets: %s\n"
                     "  define another under target_settings in abicheck.yaml",
                     name, suggestion(targets, name), list);
}

bool targets_add_named(const Targets *targets, const char *name, GPtrArray *out, GError **error)
{
    bool all = strcmp(name, "all") == 0;
    const Target *named = all ? NULL : targets_find(targets, name, error);
    EACH (Target, target, targets->all)
        if ((target == named || (all && target_index < targets->built_in)) &&
            !g_ptr_array_find(out, target, NULL))
            g_ptr_array_add(out, target);
    return all || named;
}

bool targets_add_defaults(const Targets *targets, GPtrArray *out, GError **error)
{
    const Target *host = targets_find(targets, ABICHECK_HOST, error);
    if (!host)
        return false;
    g_ptr_array_add(out, (void *)host);
    const Target *sibling = host->sibling ? targets_find(targets, host->sibling, error) : NULL;
    if (sibling)
        g_ptr_array_add(out, (void *)sibling);
    return sibling || !host->sibling;
}
