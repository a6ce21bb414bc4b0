/* libclang refuses some code that gcc takes, such as a nested function or one of gcc's built-in
 * functions. What it refuses has no type or a wrong one, so an assertion that follows may vanish or
 * hold wrongly. An error in a function that is suspect therefore stays, unless the target's own
 * compiler accepts every suspect of the unit. */
#include "headers/function_bodies.h"

#include "base/paths.h"
#include "headers/gcc/compile.h"
#include "headers/sized_names.h"
#include "headers/suspects.h"

typedef struct {
    const Unit *unit;
    GHashTable *asserting;
    Marks marks;
    GPtrArray *doubtful; /* ParseError: those that may hide an assertion */
} Bodies;

bool unit_needs_bodies(const Unit *unit, GHashTable *asserting)
{
    if (!(unit->options & CXTranslationUnit_SkipFunctionBodies))
        return false;
    for (uint32_t i = 0; i < unit->trace->visit_count; i++)
        if (unit->trace->visits[i].stretch->packs_inside)
            return true;
    if (g_hash_table_size(asserting) == 0)
        return false;
    EACH (const char, path, unit->parsed->included)
        if (g_hash_table_contains(asserting, path_real(path)))
            return true;
    return false;
}

/* What the declarations at one place may hold, the most telling last. */
typedef enum {
    STAKE_NO_DECLARATION,
    STAKE_NOTHING,
    STAKE_ASSERTION,
    STAKE_INSTANCE /* whose unions and guarded arrays no compiler judges */
} Stake;

/* A template may be given a size, in whatever file it lies. */
static Stake stake_of(const Bodies *bodies, const Declaration *declaration, const char *file)
{
    bool is_cxx = bodies->unit->flags->is_cxx;
    bool counts = g_hash_table_contains(bodies->asserting, file);
    if (counts && marks_may_make_instance(&bodies->marks, declaration))
        return STAKE_INSTANCE;
    return (is_cxx && may_be_template(declaration)) ||
                   (counts && suspicion_of(&bodies->marks, declaration, is_cxx))
               ? STAKE_ASSERTION
               : STAKE_NOTHING;
}

static Stake stake_at(const Bodies *bodies, Place place)
{
    g_autoptr(GPtrArray) found = trace_occurrences_at(bodies->unit->trace, place.file, place.line);
    Stake highest = STAKE_NO_DECLARATION;
    EACH (const Occurrence, at, found) {
        Stake stake = stake_of(bodies, at->declaration, place.file);
        highest = MAX(highest, stake);
    }
    return highest;
}

static void sort_errors_of_body(const Bodies *bodies, CXCursor body)
{
    GPtrArray *errors = bodies->unit->parsed->errors;
    bool counts = g_hash_table_size(bodies->asserting) > 0;
    for (guint at = errors->len; at-- > 0;) {
        ParseError *error = errors->pdata[at];
        if (error->fatal || !error_lies_in(error, body))
            continue;
        /* An assertion that fails is a finding, and needs no second opinion. */
        if (counts && (error->bracket.file || error_is_failed_assertion(error)))
            continue;
        Stake stake = counts ? stake_at(bodies, error->place) : STAKE_NOTHING;
        if (stake == STAKE_NOTHING)
            g_ptr_array_remove_index(errors, at);
        else if (stake != STAKE_INSTANCE)
            g_ptr_array_add(bodies->doubtful, error);
    }
}

static void sort_errors_in(const Bodies *bodies, CXCursor parent)
{
    const Translation *parsed = bodies->unit->parsed;
    g_autoptr(GArray) cursors = cursor_declarations(parent);
    for (guint i = 0; i < cursors->len && parsed->errors->len > 0; i++) {
        CXCursor declaration = g_array_index(cursors, CXCursor, i);
        if (!translation_error_in(parsed, declaration))
            continue;
        if (cursor_is_function(declaration) || declaration.kind == CXCursor_FunctionTemplate) {
            g_autoptr(GArray) parts = cursor_children(declaration);
            CXCursor last =
                parts->len ? g_array_index(parts, CXCursor, parts->len - 1) : declaration;
            if (last.kind == CXCursor_CompoundStmt)
                sort_errors_of_body(bodies, last);
        } else if (parsed->compiler->is_cxx &&
                   (cursor_is_record(declaration) || cursor_is_templated(declaration))) {
            sort_errors_in(bodies, declaration);
        }
    }
}

static void settle_doubts(const Bodies *bodies)
{
    Translation *parsed = bodies->unit->parsed;
    g_autoptr(GError) failure = NULL;
    const GPtrArray *refusals = unit_refusals(bodies->unit, JUDGE_ASSERTIONS, &failure);
    bool is_accepted = refusals->len > 0 || !failure;
    EACH (const Refusal, refusal, refusals)
        is_accepted &= stake_at(bodies, refusal->place) == STAKE_NOTHING;
    EACH (ParseError, error, bodies->doubtful)
        if (is_accepted)
            g_ptr_array_remove(parsed->errors, error);
        else
            error->message = arena_printf(parsed->arena, "%s; that may hide an assertion, and %s",
                                          error->message, failure->message);
}

void drop_errors_in_bodies(const Unit *unit, GHashTable *asserting, FileFilter *own)
{
    if (unit->parsed->errors->len == 0)
        return;
    g_autoptr(GPtrArray) doubtful = g_ptr_array_new();
    Bodies bodies = {unit, asserting, unit_marks(unit, own), doubtful};
    sort_errors_in(&bodies, libclang.getTranslationUnitCursor(unit->parsed->unit));
    if (doubtful->len > 0)
        settle_doubts(&bodies);
}
