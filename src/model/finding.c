#include "model/finding.h"

Findings *findings_new(void)
{
    Arena *arena = arena_new();
    Findings *findings = ARENA_NEW(arena, Findings);
    *findings = (Findings){arena, arena_list(arena)};
    return findings;
}

void findings_free(Findings *findings)
{
    arena_free(findings->arena);
}

/* A demangled name spells out each default argument of a string. */
G_GNUC_PRINTF(2, 0) static const char *in_words(Arena *arena, const char *format, va_list arguments)
{
    g_autoptr(GString) text = g_string_new("");
    g_string_vprintf(text, format, arguments);
    g_string_replace(text, "basic_string<char, std::char_traits<char>, std::allocator<char> > >",
                     "string>", 0);
    g_string_replace(text, "basic_string<char, std::char_traits<char>, std::allocator<char> >",
                     "string", 0);
    return arena_string(arena, text->str);
}

Finding *findings_add(Findings *findings, RuleId rule, const Model *model, const char *subject,
                      Place place, const char *format, ...)
{
    Finding *finding = ARENA_NEW(findings->arena, Finding);
    va_list arguments;
    va_start(arguments, format);
    *finding = (Finding){
        .rule = rule,
        .severity = rules[rule].severity,
        .change_class = rules[rule].change_class,
        .configuration = model ? model->configuration : NULL,
        .target = model ? model->target : NULL,
        .subject = arena_string(findings->arena, subject),
        .message = in_words(findings->arena, format, arguments),
        .place = {g_intern_string(place.file), place.line, place.column},
    };
    va_end(arguments);
    g_ptr_array_add(findings->items, finding);
    return finding;
}

void findings_detail(Findings *findings, Finding *finding, const char *label, const char *format,
                     ...)
{
    Detail *detail = ARENA_NEW(findings->arena, Detail);
    va_list arguments;
    va_start(arguments, format);
    detail->label = arena_string(findings->arena, label);
    detail->text = in_words(findings->arena, format, arguments);
    va_end(arguments);
    if (!finding->details)
        finding->details = arena_list(findings->arena);
    g_ptr_array_add(finding->details, detail);
}

void findings_absorb(Findings *findings, Findings *more)
{
    g_ptr_array_extend(findings->items, more->items, NULL, NULL);
    arena_own(findings->arena, more, (GDestroyNotify)findings_free);
}

guint findings_count(const Findings *findings, Severity severity)
{
    guint count = 0;
    EACH (const Finding, finding, findings->items)
        count += finding->severity == severity;
    return count;
}

Finding *findings_take_error(Findings *findings, const char *subject, GError **error)
{
    Finding *finding = findings_add(findings, RULE_INPUT_ERROR, NULL, subject, (Place){0}, "%s",
                                    (*error)->message);
    g_clear_error(error);
    return finding;
}

bool finding_is_assumption(const Finding *finding)
{
    return finding->change_class == CLASS_ASSUMPTION && !finding->waiver;
}

void finding_reclassify(Finding *finding, RuleId rule)
{
    finding->rule = rule;
    finding->severity = rules[rule].severity;
    finding->change_class = rules[rule].change_class;
}
