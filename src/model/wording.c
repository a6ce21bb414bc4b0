#include "model/wording.h"

#include "base/words.h"
#include "model/cxx_names.h"
#include "model/growth.h"

#include <inttypes.h>
#include <string.h>

static const char *const how_words[HOW_COUNT] = {
    [HOW_SIZE] = "bytes",
    [HOW_ALIGNMENT] = "bytes of alignment",
    [HOW_LENGTH] = "elements",
    [HOW_PARAMETER_COUNT] = "parameters",
    [HOW_QUALIFIERS] = "qualifiers",
    [HOW_SIGN] = "its sign",
    [HOW_NULL_REFUSED] = "a parameter has gained the attribute nonnull",
    [HOW_PROMISE_LOST] = "it has lost noreturn, returns_nonnull, pure or const",
    [HOW_BOOL] = "a _Bool holds only 0 or 1",
    [HOW_ENUM_AND_INTEGER] = "the same size",
    [HOW_OTHER_ENUM] = "another enum",
    [HOW_OTHER_TYPE] = "another type",
    [HOW_OTHER_KIND] = "another kind of type",
    [HOW_REPRESENTATION] = "another representation",
    [HOW_FLOAT_FORMAT] = "another floating-point format",
    [HOW_LONGER_ARGUMENT] = "the caller's array must be longer",
    [HOW_POINTER_DEPTH] = "another level of pointer",
    [HOW_CODE_AND_DATA] = "code and data pointers",
    [HOW_VOID_POINTER] = "still one pointer",
    [HOW_OPAQUE_POINTEE] = "programs never looked behind it",
    [HOW_POINTER_AND_INTEGER] = "a pointer and an integer of its size",
    [HOW_REFERENCE] = "still one address",
    [HOW_RESULT_LOST] = "it no longer has a result",
    [HOW_CALLBACK_RESULT] = "an older callback sets no result",
    [HOW_RESULT_IN_REGISTER] = "a result in a register",
    [HOW_RESULT_IN_MEMORY] = "its caller must make room for the result, or pop it",
    [HOW_CONVENTION] = "its calling convention",
    [HOW_PROTOTYPE] = "only one side has a prototype",
    [HOW_VARIADIC] = "variable arguments",
    [HOW_EXCHANGED] = "it now has the name of parameter",
};

const char *passed_name(uint32_t parameter)
{
    return parameter ? intern_take(g_strdup_printf("parameter %u", parameter)) : "result";
}

static const char *release_name(const char *since)
{
    return since ? since : "the baseline";
}

static void append_virtual(GString *text, const char *class, const char *function)
{
    if (*function == '~')
        g_string_append_printf(text, "virtual destructor of %s", class);
    else
        g_string_append_printf(text, "virtual function %s::%s", class, function);
}

/* A base and the vtable pointer have their names in brackets, and a virtual function its
 * parameters. */
static bool append_part_of_class(GString *text, const Difference *change)
{
    const char *member = change->in_signature ? NULL : change->member;
    if (!member || !strchr(member, '('))
        return false;
    if (*member == '(')
        g_string_append_printf(text, "the %.*s of %s", (int)strlen(member) - 2, member + 1,
                               change->subject);
    else
        append_virtual(g_string_append(text, "the "), change->subject, member);
    return true;
}

static void append_subject(GString *text, const Difference *change)
{
    static const char *const nouns[] = {
        [SUBJECT_FUNCTION] = "function", [SUBJECT_OBJECT] = "object",
        [SUBJECT_TYPE] = "type",         [SUBJECT_CONSTANT] = "constant",
        [SUBJECT_PAD] = "pad of",        [SUBJECT_VERSION] = "symbol version",
        [SUBJECT_LIBRARY] = "library"};
    if (append_part_of_class(text, change))
        return;
    bool pad = change->kind == SUBJECT_PAD;
    bool removed = change->fact == FACT_REMOVED && change->kind != SUBJECT_CONSTANT;
    if (change->in_signature)
        g_string_append_printf(text, "%s%s of ", change->ground.passed->parameter ? "" : "the ",
                               change->member);
    else if (pad ? change->fact != FACT_PAYLOAD_BYTES
                 : !change->member && (removed || change->fact == FACT_ADDED) &&
                       !(change->symbol && name_artifact(change->symbol)))
        g_string_append_printf(text, "the %s ",
                               change->kind == SUBJECT_CONSTANT && strchr(change->subject, '(')
                                   ? "inline function"
                                   : nouns[change->kind]);
    g_string_append(text, pad && removed ? change->old.text : change->subject);
    if (change->version)
        g_string_append_printf(text, "@%s", change->version);
    if (change->member && !change->in_signature && !pad)
        g_string_append_printf(text, ".%s", change->member);
}

static char *retyped(const Difference *change)
{
    const Ground *ground = &change->ground;
    GString *text = g_string_new(" changed");
    if (strcmp(change->old.text, change->new.text) != 0)
        g_string_append_printf(text, " from %s to %s", change->old.text, change->new.text);
    g_string_append(text, " (");
    for (const Passed *at = change->in_signature ? ground->passed->inner : ground->passed; at;
         at = at->inner)
        g_string_append_printf(text, "%s: ", passed_name(at->parameter));
    if (ground->how <= HOW_PARAMETER_COUNT)
        g_string_append_printf(text, "%" PRIu64 " -> %" PRIu64 " ", ground->old, ground->new);
    g_string_append(text, how_words[ground->how]);
    if (ground->how == HOW_EXCHANGED)
        g_string_append_printf(text, " %" PRIu64, ground->old);
    g_string_append_c(text, ')');
    return g_string_free(text, FALSE);
}

static const char *added(RuleId rule)
{
    return rule == RULE_RESERVED_USED     ? " takes reserved room"
           : rule == RULE_HOLE_FILLED     ? " takes bytes that were padding"
           : rule == RULE_TABLE_EXTENDED  ? " extends a struct that records its own size"
           : rule == RULE_STRUCT_EXTENDED ? " extends a struct at its end"
                                          : " was added";
}

static char *removed(const Difference *change)
{
    if (change->kind == SUBJECT_PAD)
        return g_strdup_printf(", which %s has, is gone", release_name(change->since));
    return g_strdup(change->kind == SUBJECT_TYPE && !change->member ? " is no longer declared"
                    : change->rule == RULE_BUILD_MACRO              ? " is no longer defined"
                                                                    : " was removed");
}

static char *payload_resized(const Difference *change)
{
    uint64_t old = change->old.number.bits;
    uint64_t new = change->new.number.bits;
    uint64_t bytes = MAX(old, new) - MIN(old, new);
    return g_strdup_printf(" %s %" PRIu64 " byte%s, %" PRId64 " free",
                           new > old ? "grew" : "shrank", bytes, plural(bytes), change->free_bytes);
}

static char *moved(const Difference *change, const char *old, const char *new)
{
    const char *unit = change->fact == FACT_OFFSET_BITS ? "bit" : "offset";
    return change->new_member ? g_strdup_printf(" moved from %s %s to %s %s, after the new %s,",
                                                unit, old, unit, new, change->new_member)
                              : g_strdup_printf(" moved from %s %s to %s %s", unit, old, unit, new);
}

static const char *value_text(FactValue value, char buffer[static 24])
{
    return value.kind == VALUE_TEXT ? value.text : number_text(value.number, buffer);
}

static const char *article(const char *noun)
{
    return *noun == 'o' ? "an" : "a";
}

static char *slot_moved(const Difference *change, const char *old, const char *new)
{
    GString *text = g_string_new("");
    g_string_printf(text, " moved from vtable slot %s to %s", old, new);
    if (change->new_member) {
        append_virtual(g_string_append(text, ", after the new "), change->subject,
                       change->new_member);
        g_string_append_c(text, ',');
    }
    return g_string_free(text, FALSE);
}

static char *class_predicate(const Difference *change, const char *old, const char *new)
{
    switch (change->fact) {
    case FACT_SLOT:
        return slot_moved(change, old, new);
    case FACT_SLOT_ADDED:
        return g_strconcat(
            " was added", change->new.kind ? " in vtable slot " : "", change->new.kind ? new : "",
            change->rule == RULE_VTABLE_CHANGED ? ", which the vtables in programs do not have,"
                                                : "",
            NULL);
    case FACT_SLOT_REMOVED:
        return g_strconcat(" was removed", change->old.kind ? " from vtable slot " : "",
                           change->old.kind ? old : "", NULL);
    case FACT_PURE:
        return g_strdup(" became pure");
    case FACT_BASE_BYTES:
        return g_strdup_printf(" now uses %s bytes as a base, not %s, and so the tail padding "
                               "where derived classes put their members,",
                               new, old);
    case FACT_INDIRECT_BASE:
        return g_strdup(" is now a base of another base, in the same place,");
    case FACT_STATIC:
        return g_strdup(change->new.number.bits ? " became static" : " is no longer static");
    case FACT_QUALIFIERS:
        return g_strdup_printf(" is now %s, and the other qualifiers give it another symbol,", new);
    case FACT_PARAMETER_ADDED:
        return g_strdup_printf(" is now %s, and even a default argument gives it another symbol,",
                               new);
    case FACT_PARAMETERS:
        return g_strdup_printf(" is now %s, and the other parameters give it another symbol,", new);
    case FACT_ABI_TAG:
        return g_strdup_printf(" is now %s, and the other ABI tags give it another symbol,", new);
    case FACT_SCOPE:
        return g_strdup_printf(" is now %s, which gives other symbols to all that names it,", new);
    default:
        return g_strdup_printf(" changed from %s to %s", old, new);
    }
}

/* What follows the subject. */
static char *predicate(const Difference *change)
{
    char buffers[2][24];
    const char *old = value_text(change->old, buffers[0]);
    const char *new = value_text(change->new, buffers[1]);
    bool rose = change->new.number.bits > change->old.number.bits;
    switch (change->fact) {
    case FACT_ADDED:
        return g_strdup(added(change->rule));
    case FACT_OLD_VERSION:
        return g_strdup(" joins a symbol version that the old library has without it");
    case FACT_REMOVED:
        return removed(change);
    case FACT_NAME:
        return g_strconcat(" is now named ", new,
                           change->member                     ? ", in the same place"
                           : change->kind == SUBJECT_CONSTANT ? ", with the same value"
                                                              : "",
                           NULL);
    case FACT_KIND:
        return g_strdup_printf(" changed from %s %s to %s %s", article(old), old, article(new),
                               new);
    case FACT_TYPE:
        return retyped(change);
    case FACT_SIZE_BYTES:
        return g_strconcat(rose ? " grew" : " shrank", " from ", old, " to ", new, " bytes",
                           change->new_member ? " with the new " : "", change->new_member, NULL);
    case FACT_ALIGN_BYTES:
        return g_strdup_printf(" changed alignment from %s to %s", old, new);
    case FACT_OFFSET_BYTES:
    case FACT_OFFSET_BITS:
        return moved(change, old, new);
    case FACT_WIDTH_BITS:
        return g_strdup_printf(" changed width from %s to %s bits", old, new);
    case FACT_SIGN:
        return g_strdup(" changed its sign");
    case FACT_WRAPPED:
        return g_strdup_printf(" is now a %s that holds the old value in place", new);
    case FACT_UNWRAPPED:
        return g_strdup(" is now the one value that it used to hold");
    case FACT_ABSORBED:
        return g_strdup_printf(" is now part of %s, in the same place", new);
    case FACT_OPAQUE:
        return g_strdup(
            change->rule == RULE_TYPE_CHANGED
                ? " became opaque, so the layout that programs were built with is no longer kept,"
                : " is now private or undefined, and its layout is not compared,");
    case FACT_ARGUMENT_REGISTERS:
        return g_strdup_printf(" is now passed in %s, not in %s,", new, old);
    case FACT_RESULT_REGISTERS:
        return g_strdup_printf(" is now returned in %s, not in %s,", new, old);
    case FACT_THREAD_LOCAL:
        return g_strdup(rose ? " became thread-local" : " is no longer thread-local");
    case FACT_READ_ONLY:
        return g_strdup(" became read-only");
    case FACT_BINDING:
        return g_strdup(
            " became protected or symbolic, so the library ignores a program's copy of it,");
    case FACT_EXPORT_MARK:
        return g_strdup(" lost the attribute that exports it");
    case FACT_BYTE_ORDER:
        return g_strdup(" changed its scalar storage order");
    case FACT_RESPELLED:
        return g_strdup_printf(" changed from %s to %s, in the same bytes,", old, new);
    case FACT_INNER_LAYOUT:
        return g_strdup(" changed its layout");
    case FACT_REUSED:
        return g_strdup_printf(" was removed, and its value %s now means %s", old, new);
    case FACT_TOKENS:
        return g_strdup(" changed its code");
    case FACT_PAD_BYTES:
        return g_strdup_printf(" changed from %s to %s bytes since %s", old, new,
                               release_name(change->since));
    case FACT_PAYLOAD_BYTES:
        return payload_resized(change);
    default:
        return class_predicate(change, old, new);
    }
}

char *difference_in_words(const Difference *difference)
{
    GString *text = g_string_new("");
    if (difference->fact == FACT_SONAME)
        g_string_append(text, "the SONAME");
    else
        append_subject(text, difference);
    g_autofree char *rest = predicate(difference);
    return g_string_free(g_string_append(text, rest), FALSE);
}

char *some_names(const GPtrArray *names, guint shown)
{
    enum {
        LONGEST_LIST = 320
    };
    size_t length = 0;
    for (guint i = 0; i < MIN(names->len, shown); i++)
        if ((length += strlen(name_demangled(names->pdata[i]))) > LONGEST_LIST)
            shown = MAX(i, 1);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_autofree char *more = g_strdup_printf("%u more", names->len - shown);
    for (guint i = 0; i < names->len && i <= shown; i++)
        g_ptr_array_add(words, i == shown && names->len > shown + 1
                                   ? more
                                   : (void *)name_demangled(names->pdata[i]));
    return strings_in_words(words);
}

void describe_growth(Findings *findings, Finding *finding, const Pad *before, const Pad *after,
                     const char *since)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *list = members_in_words(members_grown(
        arena, parts_of(arena, before->payload_type), parts_of(arena, after->payload_type)));
    if (!*list || !before->payload_type || !after->payload_type)
        return;
    g_autofree char *label =
        g_strconcat(after->payload_bytes < before->payload_bytes ? "shrank since " : "grew since ",
                    release_name(since), NULL);
    findings_detail(findings, finding, label, "%s", list);
    g_ptr_array_insert(finding->details, 0,
                       g_ptr_array_steal_index(finding->details, finding->details->len - 1));
}
