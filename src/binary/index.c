#include "binary/index.h"

#include "base/limits.h"
#include "binary/expander.h"
#include "binary/units.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
    guint unit;
    void *die;
    const char *name;
    uint64_t size_bytes;
} Found;

typedef struct {
    const DebugInfo *info;
    const Machine *machine;
    const BinaryRequest *request;
    const Matcher *matcher; /* NULL when symbols are not asked for */
    atomic_uint next_unit;
} Pass;

typedef struct {
    Pass *pass;
    Dwarf *dwarf;
    Arena *arena;
    Expander *sieve; /* tells which types this worker has met before */
    GHashTable *sieved, *imported, *names, *opaque_tags, *omitted_tags;
    GHashTable *definitions; /* Found, by name and size */
    GPtrArray *roots;        /* Found */
    Matching matching;
    guint unit, foreign_units;
    bool has_types;
    bool unit_omits; /* the current unit may omit structs */
    bool any_omits, any_imports, omits_classes;
    const char *problem;
} Worker;

static guint hash_definition(const void *data)
{
    const Found *found = data;
    return g_str_hash(found->name) + (guint)found->size_bytes;
}

static gboolean same_definition(const void *left, const void *right)
{
    const Found *a = left;
    const Found *b = right;
    return a->size_bytes == b->size_bytes && (a->name == b->name || strcmp(a->name, b->name) == 0);
}

/* Returns whether the worker has not met this definition before. */
static bool note_tag(Worker *worker, Dwarf_Die *die, Found found)
{
    if (dwarf_hasattr(die, DW_AT_declaration) ||
        !die_number(die, DW_AT_byte_size, &found.size_bytes)) {
        if (dwarf_hasattr(die, DW_AT_declaration))
            g_hash_table_add(worker->opaque_tags, (void *)found.name);
        if (dwarf_hasattr(die, DW_AT_declaration) && worker->unit_omits)
            g_hash_table_add(worker->omitted_tags, (void *)found.name);
        return true;
    }
    return !g_hash_table_contains(worker->definitions, &found) &&
           g_hash_table_add(worker->definitions, arena_copy(worker->arena, &found, sizeof found));
}

/* Returns whether the type may be new to the worker. */
static bool visit_type(Worker *worker, Dwarf_Die *die, int tag)
{
    const BinaryRequest *request = worker->pass->request;
    bool is_enum = tag == DW_TAG_enumeration_type;
    bool wanted = request->all_types || (is_enum && request->all_enums);
    if (tag == DW_TAG_typedef && !wanted && request->type_names->len == 0 && !request->names_seen)
        return false;
    Found found = {worker->unit, die->addr, expander_name(worker->sieve, die), 0};
    if (request->names_seen && found.name)
        g_hash_table_add(worker->names, (void *)found.name);
    if (!found.name && die_name_is_lost(die))
        worker->problem = "a type's name cannot be read";
    bool is_new = !found.name || tag == DW_TAG_typedef ||
                  (!worker->pass->matcher && !expander_is_cxx(worker->sieve, die)) ||
                  note_tag(worker, die, found);
    if (!found.name ? !(is_enum && request->all_enums)
                    : !wanted && !type_name_matches_any(found.name, request->type_names))
        return is_new;
    if (g_hash_table_add(worker->sieved, expand_type(worker->sieve, die, NULL)))
        g_ptr_array_add(worker->roots, arena_copy(worker->arena, &found, sizeof found));
    return is_new;
}

static void visit_children(Worker *worker, Dwarf_Die *parent, unsigned depth, bool offers);

/* The units of the file itself are all visited; of a shared dwz file, only those it imports. */
static void visit_import(Worker *worker, Dwarf_Die *die, unsigned depth)
{
    Dwarf_Attribute attribute;
    Dwarf_Die unit;
    worker->any_imports = true;
    if (!dwarf_formref_die(dwarf_attr(die, DW_AT_import, &attribute), &unit))
        worker->problem = dwarf_errmsg(-1);
    else if (dwarf_cu_getdwarf(unit.cu) != worker->dwarf &&
             g_hash_table_add(worker->imported, unit.addr))
        visit_children(worker, &unit, depth, true);
}

static void visit_children(Worker *worker, Dwarf_Die *parent, unsigned depth, bool offers)
{
    if (depth > LIMIT_TYPE_DEPTH) {
        worker->problem = "its scopes nest deeper than the stated limit";
        return;
    }
    bool deep = worker->pass->request->local_types;
    Dwarf_Die die;
    int status = dwarf_child(parent, &die);
    for (; status == 0 && !worker->problem; status = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        switch (tag) {
        case DW_TAG_structure_type:
        case DW_TAG_union_type:
        case DW_TAG_class_type:
        case DW_TAG_enumeration_type:
        case DW_TAG_typedef: {
            bool is_new = visit_type(worker, &die, tag);
            worker->has_types = true;
            if (tag_is_record(tag) && expander_is_cxx(worker->sieve, &die))
                visit_children(worker, &die, depth + 1, is_new);
            break;
        }
        case DW_TAG_namespace:
            visit_children(worker, &die, depth + 1, true);
            break;
        case DW_TAG_base_type:
        case DW_TAG_pointer_type:
            worker->has_types = true;
            break;
        case DW_TAG_variable:
        case DW_TAG_subprogram:
        case DW_TAG_lexical_block:
            worker->has_types = worker->has_types || die_flag(&die, DW_AT_prototyped);
            if (offers && worker->pass->matcher)
                matcher_offer(worker->pass->matcher, &die, worker->unit, &worker->matching);
            if (deep && tag != DW_TAG_variable)
                visit_children(worker, &die, depth + 1, false);
            break;
        case DW_TAG_imported_unit:
            visit_import(worker, &die, depth + 1);
            break;
        case DW_TAG_invalid:
            worker->problem = "a debug entry is not valid";
            break;
        default:
            break;
        }
    }
    if (status < 0)
        worker->problem = dwarf_errmsg(-1);
}

static void visit_unit(Worker *worker, Dwarf_Die *unit)
{
    Language language = unit_language(unit);
    worker->foreign_units += language == LANGUAGE_OTHER;
    /* A unit of C++ with only `void f() {}` has neither a type nor a prototype to show for it. */
    worker->has_types = worker->has_types || (language == LANGUAGE_CPP && unit_records_types(unit));
    if (language != LANGUAGE_C && language != LANGUAGE_CPP)
        return;
    worker->unit_omits = unit_may_omit_structs(unit);
    worker->any_omits |= worker->unit_omits;
    worker->omits_classes |= language == LANGUAGE_CPP && unit_may_omit_classes(unit);
    visit_children(worker, unit, 0, true);
    expander_forget(worker->sieve);
}

static void work(void *item, void *context G_GNUC_UNUSED)
{
    Worker *worker = item;
    Pass *pass = worker->pass;
    const GPtrArray *units = pass->info->units;
    while (!worker->problem && (worker->unit = pass->next_unit++) < units->len) {
        Dwarf_Die unit;
        pass->info->readers->pdata[worker->unit] = worker->dwarf;
        if (dwarf_die_addr_die(worker->dwarf, units->pdata[worker->unit], &unit))
            visit_unit(worker, &unit);
        else
            worker->problem = "a unit cannot be read";
        if (!worker->problem)
            worker->problem = worker->sieve->problem;
        progress_show(pass->request->workers, "reading debug information", worker->unit,
                      units->len);
    }
}

static Worker *new_worker(Arena *parent, Pass *pass, Dwarf *dwarf, guint export_count)
{
    Model *scratch = arena_own(parent, model_new("", ""), (GDestroyNotify)model_free);
    Arena *arena = scratch->arena;
    Worker *worker = ARENA_NEW(arena, Worker);
    *worker = (Worker){
        .pass = pass,
        .dwarf = dwarf,
        .arena = arena,
        .sieve =
            arena_own(arena, expander_new(scratch, pass->machine), (GDestroyNotify)expander_free),
        .sieved = arena_table(arena, NULL, NULL),
        .names = arena_table(arena, g_str_hash, g_str_equal),
        .opaque_tags = arena_table(arena, g_str_hash, g_str_equal),
        .omitted_tags = arena_table(arena, g_str_hash, g_str_equal),
        .imported = arena_table(arena, NULL, NULL),
        .definitions = arena_table(arena, hash_definition, same_definition),
        .roots = arena_list(arena),
        .matching.matches = arena_alloc(arena, export_count * sizeof(Match)),
    };
    worker->sieve->shares_cxx = pass->info->shares_cxx;
    return worker;
}

static int by_unit(const void *left, const void *right)
{
    const Found *a = *(const Found *const *)left;
    const Found *b = *(const Found *const *)right;
    return (a->unit > b->unit) - (a->unit < b->unit);
}

static int by_unit_and_size(const void *left, const void *right)
{
    const Found *a = *(const Found *const *)left;
    const Found *b = *(const Found *const *)right;
    int order = by_unit(left, right);
    return order ? order : (a->size_bytes > b->size_bytes) - (a->size_bytes < b->size_bytes);
}

static void merge_definitions(Arena *arena, const GPtrArray *workers, Index *index)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    EACH (const Worker, worker, workers) {
        GHashTableIter each;
        Found *found = NULL;
        for (g_hash_table_iter_init(&each, worker->definitions);
             g_hash_table_iter_next(&each, (void **)&found, NULL);)
            g_ptr_array_add(all, found);
    }
    g_ptr_array_sort(all, by_unit_and_size);
    g_autoptr(GHashTable) taken = g_hash_table_new(hash_definition, same_definition);
    EACH (Found, found, all) {
        if (!g_hash_table_add(taken, found))
            continue;
        GPtrArray *dies = g_hash_table_lookup(index->definitions, found->name);
        if (!dies) {
            dies = arena_list(arena);
            g_hash_table_insert(index->definitions, (void *)arena_string(arena, found->name), dies);
        }
        g_ptr_array_add(dies, found->die);
    }
}

static void add_names(GHashTable *names, Strings *out)
{
    GHashTableIter each;
    char *name = NULL;
    for (g_hash_table_iter_init(&each, names); g_hash_table_iter_next(&each, (void **)&name, NULL);)
        strings_add(out, name);
    strings_sort(out);
}

static void add_keys(Arena *arena, GHashTable *from, GHashTable *to)
{
    GHashTableIter each;
    void *key = NULL;
    for (g_hash_table_iter_init(&each, from); g_hash_table_iter_next(&each, &key, NULL);)
        g_hash_table_add(to, (void *)arena_string(arena, key));
}

static void merge_declarations(Arena *arena, const GPtrArray *workers, Index *index)
{
    bool omits = false;
    bool imports = false;
    EACH (const Worker, worker, workers) {
        add_keys(arena, worker->opaque_tags, index->opaque_tags);
        add_keys(arena, worker->omitted_tags, index->omitted_tags);
        omits |= worker->any_omits;
        imports |= worker->any_imports;
    }
    /* dwz moves declarations to units that do not say who wrote them. */
    if (omits && imports)
        add_keys(arena, index->opaque_tags, index->omitted_tags);
}

/* Whichever worker took a unit, the first copy of a type in unit order is among the roots. So the
 * result is the same for any number of them. */
bool index_build(Arena *arena, const DebugInfo *info, const Machine *machine, const GArray *exports,
                 const BinaryRequest *request, Index *index, GError **error)
{
    g_autoptr(Arena) passing = arena_new();
    Pass pass = {info, machine, request, request->interface ? matcher_new(passing, exports) : NULL,
                 0};
    GPtrArray *workers = arena_list(passing);
    EACH (Dwarf, dwarf, info->handles)
        g_ptr_array_add(workers, new_worker(passing, &pass, dwarf, exports->len));
    parallel_map(request->workers, NULL, workers, work, NULL);
    progress_end(request->workers);

    *index = (Index){.roots = arena_list(arena),
                     .matches = arena_alloc(arena, exports->len * sizeof(Match)),
                     .definitions = arena_table(arena, g_str_hash, g_str_equal),
                     .opaque_tags = arena_table(arena, g_str_hash, g_str_equal),
                     .omitted_tags = arena_table(arena, g_str_hash, g_str_equal)};
    Worker *first = workers->pdata[0];
    EACH (Worker, worker, workers) {
        if (worker->problem)
            return fail_corrupt(error, info->name, worker->problem);
        index->foreign_units += worker->foreign_units;
        index->has_types |= worker->has_types;
        index->omits_classes |= worker->omits_classes;
        for (guint i = 0; i < exports->len; i++)
            match_improve(&index->matches[i], worker->matching.matches[i]);
        if (request->names_seen)
            add_names(worker->names, request->names_seen);
        if (worker != first)
            g_ptr_array_extend(first->roots, worker->roots, NULL, NULL);
    }
    g_ptr_array_sort(first->roots, by_unit);
    EACH (const Found, found, first->roots)
        g_ptr_array_add(index->roots, found->die);
    merge_definitions(arena, workers, index);
    merge_declarations(arena, workers, index);
    return true;
}
