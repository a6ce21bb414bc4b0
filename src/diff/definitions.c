/* Compares what else programs compile in: addresses, real numbers, strings and code. */
#include "base/packages.h"
#include "diff/constant_conventions.h"
#include "diff/differ.h"
#include "model/cxx_names.h"
#include "model/interface.h"
#include "clang/libclang.h"

#include <string.h>

#define LEAVE_OUT "leave it out with 'exclude' or 'internal' in the contract"

static Difference about(RuleId rule, const char *name, Fact fact)
{
    return (Difference){rule, SUBJECT_CONSTANT, name, .fact = fact};
}

static void refuse_incomplete(Differ *differ, const Definition *header)
{
    entry_refuse(
        ledger_enter(differ->ledger, ENTRY_HEADER,
                     header->place.file ? header->place.file : header->name, differ->new),
        "it differs between the releases, and a file that it includes in quotes is missing",
        "install what has that file, or leave the header out with 'exclude' in the contract");
}

static void compare_texts(Differ *differ, const Definition *old, const Definition *new)
{
    if (old->kind == DEFINITION_UNREAD) {
        Entry *entry = ledger_enter(differ->ledger, ENTRY_HEADER,
                                    new->place.file ? new->place.file : new->name, differ->new);
        entry_refuse(entry, "it changed, and it cannot be read by itself",
                     ABICHECK_LLVM >= LIBCLANG_WITH_CXX
                         ? LEAVE_OUT
                         : intern_take(g_strdup_printf(
                               "if it holds C++, %s, and build abicheck again; or " LEAVE_OUT,
                               install_command("libclang-22-dev"))));
        return;
    }
    bool is_code = old->kind == DEFINITION_CODE || new->kind == DEFINITION_CODE;
    RuleId rule =
        old->kind != DEFINITION_ADDRESS && describes_release(differ, old->name, old->signs)
            ? RULE_BUILD_MACRO
        : is_code || old->kind == DEFINITION_STRING ? RULE_INLINE_CHANGED
                                                    : RULE_CONSTANT_CHANGED;
    Difference change = about(rule, old->name, is_code ? FACT_TOKENS : FACT_VALUE);
    change.old = value_of_text(old->text);
    change.new = value_of_text(new->text);
    differ_add(differ, new->place, change);
}

static Definition as_definition(Arena *arena, const Constant *constant)
{
    char digits[24];
    return (Definition){constant->name, DEFINITION_REAL,
                        arena_string(arena, number_text(constant->value, digits)), constant->place,
                        constant->signs};
}

static GHashTable *other_names(Arena *arena, const Model *model)
{
    GHashTable *names = arena_table(arena, g_str_hash, g_str_equal);
    EACH (const Symbol, symbol, model->symbols)
        g_hash_table_add(names, (void *)name_demangled(symbol->name));
    EACH (const Type, type, model->interface_types)
        for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->count; i++)
            g_hash_table_add(names, (void *)type->enumerators[i].name);
    return names;
}

void compare_definitions(Differ *differ)
{
    if (!differ->both_detailed)
        return;
    GHashTable *still_declared = other_names(differ->arena, differ->new);
    EACH (const Definition, old, differ->old->definitions) {
        const Definition *new = model_definition(differ->new, old->name);
        const Constant *number = new ? NULL : model_constant(differ->new, old->name);
        Definition other = number ? as_definition(differ->arena, number) : (Definition){0};
        new = number ? &other : new;
        if (old->kind == DEFINITION_INCOMPLETE && (!new || strcmp(old->text, new->text) != 0))
            refuse_incomplete(differ, new ? new : old);
        else if (new &&strcmp(old->text, new->text) != 0)
            compare_texts(differ, old, new);
        else if (!new && !differ->new->partial && old->kind == DEFINITION_INSTANCE &&
                 !(differ->new->evidence &EVIDENCE_SYMBOLS))
            differ_add(differ, old->place, about(RULE_SYMBOL_REMOVED, old->name, FACT_REMOVED));
        else if (!new && !differ->new->partial && !g_hash_table_contains(still_declared, old->name))
            differ_add(differ, old->place, about(RULE_CONSTANT_REMOVED, old->name, FACT_REMOVED));
    }
    EACH (const Definition, new, differ->new->definitions) {
        if (model_definition(differ->old, new->name))
            continue;
        const Constant *number = model_constant(differ->old, new->name);
        Definition old = number ? as_definition(differ->arena, number) : (Definition){0};
        if (new->kind == DEFINITION_INCOMPLETE)
            refuse_incomplete(differ, new);
        else if (number && strcmp(old.text, new->text) != 0)
            compare_texts(differ, &old, new);
        else if (!number && !differ->old->partial)
            differ_add(differ, new->place, about(RULE_ADDED, new->name, FACT_ADDED));
    }
}
