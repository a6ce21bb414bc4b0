#include "diff/record_conventions.h"

#include "base/words.h"
#include "diff/flows.h"
#include "model/class.h"

#include <string.h>

static bool ends_with_word(const char *name, Hint hint)
{
    size_t end = strlen(name);
    while (end > 0 && !g_ascii_isalpha(name[end - 1]))
        end--;
    while (end > 0 && g_ascii_isalpha(name[end - 1]) &&
           !(g_ascii_isupper(name[end]) && g_ascii_islower(name[end - 1])))
        end--;
    return name_hints_at(name + end, hint);
}

/* `left_padding` is a real member; `ss_padding[118]` is not. */
bool member_is_reserved(const Differ *differ, const char *record_name, const Type *record,
                        const Member *member)
{
    const char *name = member->name;
    const char *bare = name + strspn(name, "_");
    g_autofree char *first = g_strndup(bare, strcspn(bare, "_"));
    if (ends_with_word(name, HINT_RESERVED) || name_hints_at(first, HINT_RESERVED) ||
        differ_is_told(differ, CONVENTION_RESERVED, record_name, name))
        return true;
    bool marked = type_plain(member->type)->kind == TYPE_ARRAY || bare != name ||
                  !strchr(bare, '_') || g_ascii_isdigit(name[strlen(name) - 1]);
    return (marked && (ends_with_word(name, HINT_PADDING) || ends_with_word(name, HINT_DUMMY))) ||
           (record->kind == TYPE_UNION && name_hints_at(name, HINT_ALIGNER));
}

/* `size`, `cbSize` and `abi_version` speak of the struct itself, and `block_size` does not. */
static bool names_own_size(const char *member, const char *record)
{
    g_autoptr(GRegex) words = g_regex_new("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(words, member, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        g_autofree char *lower = g_ascii_strdown(word, -1);
        if (!name_hints_at(word, HINT_OWN_SIZE) && !name_hints_at(word, HINT_BESIDE_OWN_SIZE) &&
            !name_has_word(record, lower))
            return false;
    }
    return name_hints_at(member, HINT_OWN_SIZE);
}

/* `map_desc_sz` speaks of lib_map_descriptor: each of its other words starts one of the record's.
 */
static bool names_size_of(const char *member, const char *record)
{
    g_auto(GStrv) words = g_strsplit(member, "_", -1);
    unsigned shared = 0;
    for (char **word = words; *word; word++) {
        g_autofree char *start = g_strconcat("_", *word, NULL);
        if (name_hints_at(*word, HINT_OWN_SIZE))
            continue;
        if (strlen(*word) < 3 || !strstr(record, start))
            return false;
        shared++;
    }
    return shared > 1 && name_hints_at(member, HINT_OWN_SIZE);
}

/* Whether a record that points to an array of these states the size of one. */
static bool has_stated_stride(const Differ *differ, const char *name, const Type *element)
{
    EACH (const Type, holder, differ->old->interface_types) {
        bool points = false;
        bool states = false;
        for (uint32_t i = 0; holder->kind == TYPE_STRUCT && i < holder->count; i++) {
            const Member *member = &holder->members[i];
            const Type *core = type_core(member->type);
            points |= core->kind == TYPE_POINTER && type_core(core->target) == element;
            states |= name && member->name && core->kind == TYPE_INTEGER &&
                      names_size_of(member->name, name);
        }
        if (points && states)
            return true;
    }
    return false;
}

RuleId rule_for_growth(Differ *differ, const char *name, const Type *old)
{
    if (!differ->flows)
        differ->flows = flows_of(differ->arena, differ->old);
    unsigned flow = GPOINTER_TO_UINT(g_hash_table_lookup(differ->flows, old));
    if (old->kind == TYPE_STRUCT && has_stated_stride(differ, name, old))
        return RULE_TABLE_EXTENDED;
    if (old->kind != TYPE_STRUCT || old->count == 0 || (flow & FLOW_BY_VALUE))
        return RULE_TYPE_SIZE;
    if (old->class_ && old->class_->is_closed)
        return RULE_STRUCT_EXTENDED;
    if (old->class_ && old->class_->by_reference)
        flow |= FLOW_IN;
    const Member *first = &old->members[0];
    if (first->name && type_core(first->type)->kind == TYPE_INTEGER &&
        names_own_size(first->name, name))
        return RULE_TABLE_EXTENDED;
    return flow == FLOW_OUT || differ_is_told(differ, CONVENTION_GROWS_AT_END, name, NULL)
               ? RULE_STRUCT_EXTENDED
               : RULE_TYPE_SIZE;
}
