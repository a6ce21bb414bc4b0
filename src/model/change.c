#include "model/change.h"

#include "model/cxx_names.h"
#include "model/wording.h"

FactValue value_of_number(Number number)
{
    return (FactValue){VALUE_NUMBER, .number = number};
}

FactValue value_of_count(uint64_t count)
{
    return value_of_number((Number){count, false});
}

FactValue value_of_bool(bool truth)
{
    return (FactValue){VALUE_BOOL, .number = {truth, false}};
}

FactValue value_of_text(const char *text)
{
    return (FactValue){VALUE_TEXT, .text = text};
}

FactValue value_of_type(Arena *arena, const Type *type)
{
    return value_of_text(arena_own(arena, type_spelling(type), g_free));
}

Finding *findings_add_difference(Findings *findings, const Model *model, Place place,
                                 Difference difference)
{
    if (!difference.symbol &&
        (difference.kind == SUBJECT_FUNCTION || difference.kind == SUBJECT_OBJECT))
        difference.symbol = difference.subject;
    difference.subject = name_demangled(difference.subject);
    const char **texts[] = {&difference.symbol,   &difference.subject,    &difference.member,
                            &difference.old.text, &difference.new.text,   &difference.enumeration,
                            &difference.version,  &difference.new_member, &difference.since,
                            &difference.reserved};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = arena_string(findings->arena, *texts[i]);
    g_autofree char *message = difference_in_words(&difference);
    Finding *finding =
        findings_add(findings, difference.rule, model, difference.subject, place, "%s", message);
    finding->difference = arena_copy(findings->arena, &difference, sizeof difference);
    return finding;
}

const char *finding_member(const Finding *finding)
{
    return finding->difference ? finding->difference->member
           : finding->pad      ? finding->pad->member
                               : NULL;
}

const char *fact_name(Fact fact)
{
    static const char *const names[FACT_COUNT] = {
        [FACT_ADDED] = "added",
        [FACT_REMOVED] = "removed",
        [FACT_NAME] = "name",
        [FACT_KIND] = "kind",
        [FACT_TYPE] = "type",
        [FACT_SIZE_BYTES] = "size_bytes",
        [FACT_ALIGN_BYTES] = "align_bytes",
        [FACT_OFFSET_BYTES] = "offset_bytes",
        [FACT_OFFSET_BITS] = "offset_bits",
        [FACT_WIDTH_BITS] = "width_bits",
        [FACT_SIGN] = "signed",
        [FACT_WRAPPED] = "wrapped",
        [FACT_UNWRAPPED] = "unwrapped",
        [FACT_ABSORBED] = "absorbed",
        [FACT_OPAQUE] = "opaque",
        [FACT_ARGUMENT_REGISTERS] = "argument_registers",
        [FACT_RESULT_REGISTERS] = "result_registers",
        [FACT_THREAD_LOCAL] = "thread_local",
        [FACT_READ_ONLY] = "read_only",
        [FACT_BINDING] = "binding",
        [FACT_EXPORT_MARK] = "export_mark",
        [FACT_BYTE_ORDER] = "byte_order",

        [FACT_RESPELLED] = "respelled",
        [FACT_INNER_LAYOUT] = "inner_layout",
        [FACT_REUSED] = "reused",
        [FACT_TOKENS] = "tokens",
        [FACT_VALUE] = "value",
        [FACT_PAD_BYTES] = "pad_bytes",
        [FACT_PAYLOAD_BYTES] = "payload_bytes",
        [FACT_SONAME] = "soname",
        [FACT_OLD_VERSION] = "old_version",
        [FACT_SLOT] = "slot",
        [FACT_SLOT_ADDED] = "slot_added",
        [FACT_SLOT_REMOVED] = "slot_removed",
        [FACT_PURE] = "pure",
        [FACT_BASE_BYTES] = "base_bytes",
        [FACT_INDIRECT_BASE] = "indirect_base",
        [FACT_STATIC] = "static",
        [FACT_QUALIFIERS] = "qualifiers",
        [FACT_PARAMETER_ADDED] = "parameter_added",
        [FACT_PARAMETERS] = "parameters",
        [FACT_ABI_TAG] = "abi_tag",
        [FACT_SCOPE] = "scope",
    };
    return names[fact];
}
