#include "contract/trust.h"

#include "base/lexer.h"
#include "base/words.h"

#include <string.h>

#define REFUSAL                                                                                    \
    "a contract that was found, and not named, cannot %s '%s'\n  if you trust it, name it: -c %s"

static const char allowed_flags[] =
    "^-([DUIOgmf]|std=|ansi$|pthread$|pedantic|undef$|trigraphs$|nostdinc$|w$|W(?![pla],)|"
    "i(system|quote|dirafter|nclude$|macros|sysroot)|-(sysroot|std|target)=)";

/* Those among them that run, load or write something. */
static const char acting_flags[] =
    "^-(mllvm|f.*(/|plugin|dump|profile|coverage|module|save|trace|report|opt-info|callgraph|"
    "stack-usage|compare-debug|crash|use-l|proc-stat|deps|diagnostics|offload|record|output))";

/* One item may hold several words. */
static bool is_harmless_flag(const char *item)
{
    g_auto(GStrv) words = g_strsplit_set(item, " \t\n", -1);
    for (char **word = words; *word; word++) {
        const char *flag = *word + strspn(*word, "'\"\\");
        if (flag[0] == '@')
            return false;
        if (flag[0] != '-')
            continue;
        /* A quote could break up a name that the patterns look for. */
        bool is_disguised = word == words && strpbrk(flag, "'\"\\") && !strchr("DUI", flag[1]);
        if (is_disguised || !text_matches(flag, allowed_flags) || text_matches(flag, acting_flags))
            return false;
    }
    return true;
}

/* The name of a compiler that is looked for in PATH. */
static bool is_installed_compiler(const char *name)
{
    return text_matches(name, "^([\\w.-]+-)?(gcc|cc|clang)(-[0-9.]+)?$");
}

static bool check_node(const Contract *contract, const Node *node, const char *key,
                       bool may_name_trees, GError **error)
{
    if (node->kind == NODE_SCALAR) {
        const char *act =
            is_one_of(key, "flags shared_gcc_flag toolchain_flags") && !is_harmless_flag(node->text)
                ? "pass the flag"
            : strcmp(key, "gcc") == 0 && !is_installed_compiler(node->text) ? "run"
            : strcmp(key, "tree") == 0 && !may_name_trees ? "run the make and the compiler of"
                                                          : NULL;
        return !act || fail_at(error, node->place, REFUSAL, act, node->text, contract->path);
    }
    EACH (const Node, child, node_children(node)) {
        /* A new target's compiler is named after it. */
        if (strcmp(key, "target_settings") == 0 && strchr(child->key, '/'))
            return fail_at(error, child->key_place, REFUSAL, "run a compiler named after",
                           child->key, contract->path);
        const char *inner = node->kind == NODE_MAP ? child->key : key;
        if (!(strcmp(inner, "macros") == 0 && !is_one_of(key, "configurations target_settings")) &&
            !check_node(contract, child, inner, may_name_trees, error))
            return false;
    }
    return true;
}

bool contract_is_harmless(const Contract *contract, bool may_name_trees, GError **error)
{
    EACH (const ContractPart, part, contract->parts)
        if (!part->shipped && !check_node(contract, part->root, "", may_name_trees, error))
            return false;
    return true;
}
