#include "diff/release.h"

#include "diff/differ.h"
#include "diff/internals.h"
#include "diff/reach.h"
#include "model/change.h"
#include "model/class.h"
#include "model/cxx_names.h"
#include "model/interface.h"

#include <string.h>

typedef struct {
    const Model *headers;  /* NULL when it has none */
    GPtrArray *libraries;  /* Model */
    GHashTable *exporters; /* the interned name of an export -> its library */
    GHashTable *defaults;  /* the same -> the Symbol that new programs link to */
} Side;

typedef struct {
    Comparison *comparison;
    const DiffPolicy *policy;
    Side old, new;
    Arena *arena;
    Ledger *ledger;
    Findings *out;
    GHashTable *told; /* the keys of the changes that the headers showed */
} Releases;

static Side side_of(Arena *arena, const Model *model)
{
    Side side = {model->evidence & EVIDENCE_HEADERS ? model : NULL, arena_list(arena),
                 arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL)};
    g_ptr_array_extend(side.libraries, model->libraries, NULL, NULL);
    if (!side.headers && side.libraries->len == 0)
        g_ptr_array_add(side.libraries, (void *)model);
    EACH (Model, library, side.libraries)
        EACH (Symbol, symbol, library->symbols) {
            g_hash_table_insert(side.exporters, (void *)g_intern_string(symbol->name), library);
            if (!symbol->superseded)
                g_hash_table_insert(side.defaults, (void *)g_intern_string(symbol->name), symbol);
        }
    return side;
}

static const char *key_of(Arena *arena, const Finding *finding)
{
    const Difference *change = finding->difference;
    return change ? arena_printf(arena, "%s %s %d", change->subject,
                                 change->member ? change->member : "", change->fact)
                  : finding->message;
}

static bool is_about_symbol(const Finding *finding)
{
    return finding->difference && (finding->difference->kind == SUBJECT_FUNCTION ||
                                   finding->difference->kind == SUBJECT_OBJECT);
}

static void keep(Releases *releases, Finding *finding)
{
    g_ptr_array_add(releases->comparison->findings, finding);
    g_ptr_array_add(releases->out->items, finding);
}

/* Takes a part's findings back out of the run's, to be judged. */
static Comparison compare_part(Releases *releases, const Model *old, const Model *new,
                               const Strings *unread, const GPtrArray *pad_faults,
                               const DiffPolicy *policy, Ledger *ledger)
{
    Comparison part = {.old = old, .new = new};
    guint before = releases->out->items->len;
    diff_models(&part, unread, pad_faults, policy, ledger, releases->out);
    g_ptr_array_set_size(releases->out->items, (gint)before);
    return part;
}

static bool keeps_old_version(const Releases *releases, const char *name)
{
    const Symbol *old = g_hash_table_lookup(releases->old.defaults, name);
    const Model *library = g_hash_table_lookup(releases->new.exporters, name);
    for (guint i = 0; old && library && i < library->symbols->len; i++) {
        const Symbol *new = library->symbols->pdata[i];
        if (new->superseded && strcmp(new->name, name) == 0 &&
            (old->version ? g_strcmp0(old->version, new->version) == 0 : new->first_version))
            return true;
    }
    return false;
}

/* What the libraries say of a declaration that changed. False when they report it themselves. */
static bool hold_against_libraries(const Releases *releases, Finding *finding)
{
    const char *name = g_intern_string(finding->difference->symbol);
    bool was_exported = g_hash_table_contains(releases->old.exporters, name);
    bool is_exported = g_hash_table_contains(releases->new.exporters, name);
    Fact fact =
        finding->difference->fact >= FACT_QUALIFIERS ? FACT_REMOVED : finding->difference->fact;
    if (fact == FACT_EXPORT_MARK || (fact == FACT_REMOVED && was_exported && !is_exported))
        return !was_exported && !is_exported && releases->old.headers->lacks_libraries;
    if (finding->change_class != CLASS_BREAK)
        return true;
    /* A program may define what no library does, as a plugin's entry point. */
    if (fact == FACT_REMOVED && (was_exported || !releases->old.headers->lacks_libraries)) {
        finding_reclassify(finding, RULE_SOURCE_BREAK);
        findings_detail(releases->out, finding, "library", "%s",
                        was_exported ? "still exports it" : "never exported it");
    } else if (was_exported && keeps_old_version(releases, name)) {
        finding_reclassify(finding, RULE_COMPATIBLE_CHANGE);
        findings_detail(releases->out, finding, "library", "keeps the old symbol version");
    }
    return true;
}

static void compare_headers(Releases *releases, const Strings *unread, const GPtrArray *pad_faults)
{
    Comparison part = compare_part(releases, releases->old.headers, releases->new.headers, unread,
                                   pad_faults, releases->policy, releases->ledger);
    bool with_libraries = releases->old.libraries->len > 0 && releases->new.libraries->len > 0;
    EACH (Finding, finding, part.findings)
        if (!with_libraries || !is_about_symbol(finding) ||
            hold_against_libraries(releases, finding)) {
            if (finding->change_class != CLASS_SOURCE_BREAK)
                g_hash_table_add(releases->told, (void *)key_of(releases->arena, finding));
            keep(releases, finding);
        }
}

static const Strings *only(Releases *releases, const Model *library)
{
    Strings *names = arena_list(releases->out->arena);
    strings_add(names, library_name(library));
    return names;
}

/* The loader finds a symbol in any library that the old one now loads. */
static bool has_moved(const Releases *releases, const Finding *finding, const Model *new)
{
    if (!is_about_symbol(finding) || finding->rule == RULE_ADDED ||
        (finding->difference->fact != FACT_REMOVED && finding->difference->fact < FACT_QUALIFIERS))
        return false;
    const char *name = g_intern_string(finding->difference->symbol);
    const Model *exporter = g_hash_table_lookup(releases->new.exporters, name);
    const Symbol *symbol = g_hash_table_lookup(releases->new.defaults, name);
    return exporter &&
           exporter != new &&symbol &&strings_have(new->needed, library_name(exporter)) &&
           (!finding->difference->version || !symbol->version ||
            strcmp(finding->difference->version, symbol->version) == 0);
}

static const Type *class_named(const Model *headers, const char *name)
{
    g_autofree char *reference = g_strconcat("struct ", name, NULL);
    return model_type(headers, reference);
}

/* Headers show which classes are final, and all of a class that a library only declares. */
static bool headers_know_better(const Releases *releases, const Finding *finding)
{
    const Difference *change = finding->difference;
    if (!change)
        return false;
    const char *name = change->symbol && name_artifact(change->symbol)
                           ? cxx_name(releases->arena, change->symbol).scope
                           : change->subject;
    const Type *old = class_named(releases->old.headers, name);
    const Type *new = class_named(releases->new.headers, name);
    if (!old || !new || !old->class_)
        return false;
    if (change->symbol)
        return change->fact == FACT_SIZE_BYTES && classes_explain_size(change->symbol, old, new);
    return (change->fact == FACT_SLOT_ADDED || change->fact == FACT_BASE_BYTES) &&
           (old->class_->is_final || change->new.kind == VALUE_NONE);
}

/* The headers answer for the types of what they declare. */
static void enter_exports(Releases *releases, const Model *library)
{
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Symbol, symbol, releases->old.headers->symbols)
        g_hash_table_add(declared, (void *)symbol->name);
    EACH (const Symbol, symbol, library->symbols) {
        Entry *entry =
            ledger_enter(releases->ledger, ENTRY_EXPORT, symbol->name, releases->comparison->new);
        if (symbol->copy == COPY_SURE || name_artifact(symbol->name) != ARTIFACT_NONE) {
            entry_judge_export(entry, symbol);
            continue;
        }
        if (!g_hash_table_contains(declared, symbol->name) && !symbol->undeclared)
            strings_add_once(
                releases->ledger->limits,
                "some exports are not declared to a plain client: their types are not compared");
        if (g_hash_table_contains(declared, symbol->name))
            entry_check(entry);
        else
            entry_skip(entry, symbol->undeclared
                                  ? "it is internal to the project"
                                  : "the headers do not declare it to a plain client, so only "
                                    "its name and size are compared");
    }
}

static void compare_library(Releases *releases, const Model *old, const Model *new)
{
    static const GPtrArray none;
    bool with_headers = releases->old.headers && releases->new.headers;
    DiffPolicy policy = *releases->policy;
    policy.symbols_only |= with_headers && !(old->evidence & new->evidence &EVIDENCE_DWARF);
    g_autoptr(Ledger) unused = ledger_new();
    Comparison part = compare_part(releases, old, new, &none, &none, &policy,
                                   with_headers ? unused : releases->ledger);
    if (with_headers)
        enter_exports(releases, old);
    else
        releases->comparison->untyped_symbols += part.untyped_symbols;
    const Strings *libraries = only(releases, old);
    EACH (Finding, finding, part.findings) {
        if (with_headers &&
            (finding->severity == SEVERITY_UNCHECKED || finding->rule == RULE_INNER_STATE ||
             headers_know_better(releases, finding) ||
             g_hash_table_contains(releases->told, key_of(releases->arena, finding)) ||
             (finding->change_class != CLASS_BREAK && !is_about_symbol(finding) &&
              finding->difference && finding->difference->kind != SUBJECT_LIBRARY &&
              finding->difference->kind != SUBJECT_VERSION)))
            continue;
        if (has_moved(releases, finding, new)) {
            finding_reclassify(finding, RULE_COMPATIBLE_CHANGE);
            findings_detail(releases->out, finding, "library", "loads another that now has it");
        }
        finding->libraries = libraries;
        keep(releases, finding);
    }
}

/* "libevent-2.1.so.7" is "libevent-2.1", or with `bare`, "libevent". */
static char *stem_of(const Model *library, bool bare)
{
    const char *name = library_name(library);
    size_t length = strstr(name, ".so") ? (size_t)(strstr(name, ".so") - name) : strlen(name);
    while (bare && length > 0 && strchr("0123456789.-_", name[length - 1]))
        length--;
    return g_strndup(name, length);
}

static const Model *take_counterpart(const Model *old, GPtrArray *left, int looseness)
{
    g_autofree char *wanted = stem_of(old, looseness > 1);
    EACH (const Model, new, left) {
        g_autofree char *stem = stem_of(new, looseness > 1);
        if (looseness == 0 ? strcmp(library_name(old), library_name(new)) == 0
                           : strcmp(wanted, stem) == 0)
            return g_ptr_array_remove_index(left, new_index);
    }
    return NULL;
}

static void add_verdict(Releases *releases, const Model *old, const Model *new)
{
    Arena *arena = releases->out->arena;
    Comparison library = {.old = old, .new = new, .findings = arena_list(arena)};
    g_ptr_array_add(releases->comparison->libraries, arena_copy(arena, &library, sizeof library));
}

static void report_single(Releases *releases, const Model *library, RuleId rule, Fact fact)
{
    Finding *finding = findings_add_difference(
        releases->out, releases->comparison->new, (Place){0},
        (Difference){rule, SUBJECT_LIBRARY, library_name(library), .fact = fact});
    finding->libraries = only(releases, library);
    g_ptr_array_add(releases->comparison->findings, finding);
}

static bool is_needed_by_client(const Releases *releases, const Model *library)
{
    GHashTable *imports = releases->policy->client_imports;
    return imports && g_hash_table_contains(imports, g_intern_string(library_name(library)));
}

static void compare_libraries(Releases *releases)
{
    const GPtrArray *olds = releases->old.libraries;
    const Model *release = releases->comparison->new;
    g_autoptr(GPtrArray) left = g_ptr_array_copy(releases->new.libraries, NULL, NULL);
    g_autofree const Model **paired = g_new0(const Model *, olds->len);
    for (int looseness = 0; looseness <= 2; looseness++)
        EACH (const Model, old, olds)
            if (!paired[old_index] &&
                (looseness == 0 || !old->soname || !is_needed_by_client(releases, old)))
                paired[old_index] = take_counterpart(old, left, looseness);
    EACH (const Model, old, olds) {
        const Model *new = paired[old_index];
        /* A file that was named with no SONAME is what the other side's one library is held to. */
        if (!new && olds->len == 1 && left->len == 1 && !old->soname)
            new = g_ptr_array_remove_index(left, 0);
        if (new)
            compare_library(releases, old, new);
        else if (release->may_be_unbuilt || release->lacks_libraries)
            entry_refuse(ledger_enter(releases->ledger, ENTRY_LIBRARY, library_name(old), release),
                         "the new release has not built or supplied it",
                         "build it or give its package; if it is gone or no longer installed, that "
                         "is a break");
        else
            report_single(releases, old, RULE_LIBRARY_REMOVED, FACT_REMOVED);
        add_verdict(releases, old, new ? new : old);
    }
    EACH (const Model, new, left)
        report_single(releases, new, RULE_ADDED, FACT_ADDED);
}

static GHashTable *exports_of(Arena *arena, const Model *library)
{
    GHashTable *names = arena_table(arena, NULL, NULL);
    EACH (const Symbol, symbol, library->symbols)
        g_hash_table_add(names, (void *)g_intern_string(symbol->name));
    return names;
}

/* A change in the headers concerns the libraries whose exports lead to it, or else all. */
static void attribute_changes(Releases *releases, guint count)
{
    EACH (const Comparison, library, releases->comparison->libraries) {
        Reach reach = reach_new(releases->arena);
        reach_add(&reach, releases->old.headers, exports_of(releases->arena, library->old));
        reach_add(&reach, releases->new.headers, exports_of(releases->arena, library->new));
        for (guint i = 0; i < count; i++) {
            Finding *finding = releases->comparison->findings->pdata[i];
            if (!reach_has(&reach, finding))
                continue;
            finding->libraries =
                finding->libraries ? finding->libraries : arena_list(releases->out->arena);
            strings_add((Strings *)finding->libraries, library_name(library->old));
        }
    }
}

static void compare_parts(Releases *releases, const Strings *unread, const GPtrArray *pad_faults)
{
    Comparison *comparison = releases->comparison;
    const Side *old = &releases->old;
    const Side *new = &releases->new;
    comparison->findings = arena_list(releases->out->arena);
    comparison->libraries = arena_list(releases->out->arena);
    if (old->headers && new->headers)
        compare_headers(releases, unread, pad_faults);
    guint of_headers = comparison->findings->len;
    if (old->libraries->len > 0 && new->libraries->len > 0)
        compare_libraries(releases);
    if (of_headers > 0)
        attribute_changes(releases, of_headers);
    /* What the old side never recorded is out of scope. What the new one leaves out is not. */
    bool lost_libraries = old->libraries->len > 0 && new->libraries->len == 0;
    if ((old->headers && !new->headers) || (lost_libraries && !comparison->new->may_be_unbuilt))
        g_ptr_array_add(comparison->findings,
                        findings_add(releases->out, RULE_NOT_COMPARED, comparison->new, "evidence",
                                     (Place){0},
                                     "the old release has %s and the new one has none, so those "
                                     "cannot be compared; give the rest with --new",
                                     lost_libraries ? "libraries" : "headers"));
    else if (lost_libraries || old->libraries->len == 0)
        strings_add_once(releases->ledger->limits,
                         "one side has no libraries: exports and symbol versions not compared");
    else if (!old->headers && new->headers)
        strings_add_once(releases->ledger->limits,
                         "the old side has no headers: macros and inline code not compared");
}

static void narrow_to_clients(Releases *releases)
{
    GHashTable *imports = releases->policy->client_imports;
    Reach reach = reach_new(releases->arena);
    g_autoptr(Strings) used = g_ptr_array_new();
    EACH (const Model, library, releases->old.libraries) {
        Reach own = reach_new(releases->arena);
        reach_add(&own, library, imports);
        reach_add(&reach, library, imports);
        if (g_hash_table_size(own.symbols) > 0 || is_needed_by_client(releases, library))
            strings_add(used, library_name(library));
    }
    /* What no export leads to is used by inline code and macros, which leave no import. */
    Reach of_any = reach_new(releases->arena);
    if (releases->old.headers) {
        reach_add(&reach, releases->old.headers, imports);
        reach_add(&of_any, releases->old.headers,
                  exports_of(releases->arena, releases->old.headers));
    }
    if (g_hash_table_size(reach.symbols) == 0)
        findings_add(releases->out, RULE_NOTHING_TO_CHECK, releases->comparison->new, "client",
                     (Place){0},
                     "nothing to check: no client imports anything from the old release");
    EACH (Finding, finding, releases->comparison->findings) {
        const Difference *change = finding->difference;
        if (!change || finding->change_class == CLASS_HARMLESS || reach_has(&reach, finding) ||
            (change->kind == SUBJECT_LIBRARY && strings_have(used, change->subject)))
            continue;
        bool leaves_no_import =
            change->kind == SUBJECT_CONSTANT ||
            (change->kind == SUBJECT_TYPE && releases->old.headers && !reach_has(&of_any, finding));
        if (!leaves_no_import || finding->change_class == CLASS_SOURCE_BREAK)
            finding_reclassify(finding, RULE_CLIENT_UNAFFECTED);
        else if (finding->change_class == CLASS_BREAK)
            finding_reclassify(finding, RULE_CLIENT_MAY_USE);
    }
}

void diff_releases(Comparison *comparison, const Strings *unread, const GPtrArray *pad_faults,
                   const DiffPolicy *policy, Ledger *ledger, Findings *out)
{
    g_autoptr(Arena) arena = arena_new();
    bool has_parts = comparison->old->libraries->len + comparison->new->libraries->len > 0 ||
                     (policy->client_imports && comparison->old->soname &&
                      (comparison->old->evidence & comparison->new->evidence &EVIDENCE_SYMBOLS));
    Releases releases = {comparison,     policy,
                         .arena = arena, .ledger = ledger,
                         .out = out,     .told = arena_table(arena, g_str_hash, g_str_equal)};
    if (has_parts || policy->client_imports) {
        releases.old = side_of(arena, comparison->old);
        releases.new = side_of(arena, comparison->new);
    }
    if (has_parts)
        compare_parts(&releases, unread, pad_faults);
    else
        diff_models(comparison, unread, pad_faults, policy, ledger, out);
    if (policy->client_imports)
        narrow_to_clients(&releases);
    assume_internal_names(comparison, policy);
    classify_changes(comparison, policy, out);
}
