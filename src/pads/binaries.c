#include "pads/binaries.h"

#include "base/paths.h"
#include "base/words.h"
#include "model/layout.h"

#include <inttypes.h>
#include <string.h>

static bool is_named_record(const Type *type)
{
    return type_is_record(type) && type_name(type) && !type_unknown(type);
}

/* The library's records, as lists by name. */
static GHashTable *records_by_name(const Model *model)
{
    GHashTable *table =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    EACH (Type, type, model->types) {
        if (!is_named_record(type))
            continue;
        GPtrArray *list = g_hash_table_lookup(table, type_name(type));
        if (!list) {
            list = g_ptr_array_new();
            g_hash_table_insert(table, (void *)type_name(type), list);
        }
        g_ptr_array_add(list, type);
    }
    return table;
}

/* Whether a type that this one holds is already reported: only the root cause is worth a finding.
 */
static bool holds_reported(const Type *record, GHashTable *reported)
{
    for (uint32_t i = 0; i < record->count; i++) {
        const Type *inner = type_element(record->members[i].type);
        if (type_is_record(inner) &&
            (type_name(inner) ? g_hash_table_contains(reported, type_name(inner))
                              : holds_reported(inner, reported)))
            return true;
    }
    return false;
}

typedef struct {
    const Type *type;
    char *difference;
} Mismatch;

static void clear_mismatch(void *mismatch)
{
    g_free(((Mismatch *)mismatch)->difference);
}

static GArray *mismatches_new(void)
{
    GArray *mismatches = g_array_new(FALSE, FALSE, sizeof(Mismatch));
    g_array_set_clear_func(mismatches, clear_mismatch);
    return mismatches;
}

/* Records the first of `others` that `comparable` accepts and that differs. */
static bool find_mismatch(const Type *type, const GPtrArray *others,
                          bool (*comparable)(const Type *, const Type *, const Strings *),
                          const Strings *roots, GHashTable *differing, GArray *mismatches)
{
    bool compared = false;
    for (guint i = 0;
         others && i < others->len && !g_hash_table_contains(differing, type_name(type)); i++) {
        if (!comparable(type, others->pdata[i], roots))
            continue;
        compared = true;
        Mismatch mismatch = {type, layout_difference(type, others->pdata[i])};
        if (mismatch.difference) {
            g_array_append_val(mismatches, mismatch);
            g_hash_table_add(differing, (void *)type_name(type));
        }
    }
    return compared;
}

static bool is_same_file(const char *a, const char *b)
{
    return strcmp(a, b) == 0 || path_real(a) == path_real(b);
}

static bool is_below(const char *file, const Strings *roots)
{
    EACH (const char, root, roots)
        if (path_below(path_real(file), root))
            return true;
    return false;
}

/* A library may have another type of the same name in one of its sources. Paths tell no more than
 * the file's name, unless both lie in the tree that built the library. */
static bool from_same_file(const Type *a, const Type *b, const Strings *roots)
{
    const char *ours = a->place.file;
    const char *theirs = b->place.file;
    if (!ours || !theirs || is_same_file(ours, theirs))
        return true;
    return strcmp(path_name(ours), path_name(theirs)) == 0 &&
           !(g_path_is_absolute(theirs) && path_is_file(theirs) && is_below(ours, roots) &&
             is_below(theirs, roots));
}

/* Commands may give a record several layouts, of which the library need have only one. */
static bool agrees_otherwise(const GPtrArray *layouts, const Type *type, const GPtrArray *built)
{
    EACH (const Type, layout, layouts) {
        bool agrees =
            built && layout != type && g_strcmp0(layout->place.file, type->place.file) == 0;
        for (guint i = 0; agrees && i < built->len; i++) {
            g_autofree char *difference = layout_difference(layout, built->pdata[i]);
            agrees = !difference;
        }
        if (agrees)
            return true;
    }
    return false;
}

guint check_binary_layouts(const Model *headers, const Model *library, const Strings *roots,
                           Findings *out)
{
    g_autoptr(GHashTable) declared = records_by_name(headers);
    g_autoptr(GHashTable) built = records_by_name(library);
    g_autoptr(GHashTable) differing = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) mismatches = mismatches_new();
    guint compared = 0;
    /* The system's types are not the project's to answer for, except through its own. */
    EACH (const Type, type, headers->types) {
        if (!is_named_record(type) || type->of_system)
            continue;
        const GPtrArray *others = g_hash_table_lookup(built, type_name(type));
        compared +=
            agrees_otherwise(g_hash_table_lookup(declared, type_name(type)), type, others) ||
            find_mismatch(type, others, from_same_file, roots, differing, mismatches);
    }
    for (guint i = 0; i < mismatches->len; i++) {
        const Mismatch *mismatch = &g_array_index(mismatches, Mismatch, i);
        const Type *type = mismatch->type;
        if (holds_reported(type, differing))
            continue;
        Finding *finding =
            findings_add(out, RULE_BINARY_MISMATCH, headers, type_name(type), type->place,
                         "%s differs between the header and %s (%s)", type_name(type),
                         path_name(library->origin), mismatch->difference);
        findings_detail(out, finding, "fix",
                        "the library is stale, or was built with other flags or another compiler; "
                        "rebuild it from clean, or give its flags");
    }
    return compared;
}

static const Pad *pad_of(const Model *headers, const Type *type)
{
    const char *name = type_name(type_element(type));
    EACH (const Pad, pad, headers->pads)
        if (pad->wrapper_type && name &&
            g_strcmp0(type_name(type_core(pad->wrapper_type)), name) == 0)
            return pad;
    return NULL;
}

/* An overflowed wrapper has no size of its own; the pad is what programs were linked with. */
static uint64_t wrapper_bytes(const Pad *pad)
{
    bool sound =
        !type_unknown(pad->wrapper_type) && (pad_free_bytes(pad) >= 0 || !pad_ends_wrapper(pad));
    return sound ? type_size(pad->wrapper_type) : pad->pad_bytes;
}

static uint64_t copies_in(const Type *type)
{
    uint64_t copies = 1;
    for (type = type_core(type); type->kind == TYPE_ARRAY; type = type_core(type->target))
        copies *= type->length;
    return copies;
}

static void report_sizes(const Model *headers, const GPtrArray *wrong, Findings *out)
{
    enum {
        NAMES_SHOWN = 5
    };
    EACH (const Pad, pad, headers->pads) {
        const PaddedObject *first = NULL;
        g_autoptr(Strings) others = g_ptr_array_new();
        guint count = 0;
        EACH (const PaddedObject, object, wrong) {
            if (object->pad != pad)
                continue;
            if (first && count++ < NAMES_SHOWN)
                strings_add(others, object->symbol->name);
            first = first ? first : object;
        }
        if (!first)
            continue;
        Finding *finding =
            findings_add(out, RULE_SYMBOL_SIZE, headers, first->symbol->name, pad->place,
                         "%s is %" PRIu64 " bytes in %s, and %" PRIu64 " by the pad of %s",
                         first->symbol->name, first->symbol->size_bytes,
                         path_name(first->library->origin), first->expected_bytes, pad->wrapper);
        if (count > others->len)
            strings_add(others, intern_take(g_strdup_printf("%u more", count - others->len)));
        g_autofree char *list = strings_in_words(others);
        if (count > 0)
            findings_detail(out, finding, "likewise", "%s", list);
        findings_detail(
            out, finding, "fix",
            "restore the pad, which linked programs depend on; or rebuild a stale library");
    }
}

void check_symbol_sizes(const Model *headers, const Model *library, GHashTable *wrappers,
                        GPtrArray *objects, Findings *out)
{
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (Symbol, symbol, headers->symbols)
        g_hash_table_insert(declared, (void *)symbol->name, symbol->type);
    g_autoptr(GPtrArray) wrong = g_ptr_array_new();
    EACH (const Symbol, symbol, library->symbols) {
        if (symbol->kind != SYMBOL_OBJECT || symbol->superseded)
            continue;
        const Type *type = g_hash_table_lookup(declared, symbol->name);
        type = type ? type : symbol->type;
        const Pad *pad = type ? pad_of(headers, type) : g_hash_table_lookup(wrappers, symbol->name);
        if (!pad || pad->unknown)
            continue;
        uint64_t copies = type ? copies_in(type) : 1;
        PaddedObject *object = ARENA_NEW(out->arena, PaddedObject);
        *object = (PaddedObject){library, symbol, pad, wrapper_bytes(pad) * copies};
        g_ptr_array_add(objects, object);
        /* An object that grew with its union is the overflow's consequence, not a second fault. */
        bool overflowed = pad->kind == PAD_UNION && pad_free_bytes(pad) < 0 &&
                          !type_unknown(pad->wrapper_type) &&
                          symbol->size_bytes == type_size(pad->wrapper_type) * copies;
        if (object->expected_bytes != symbol->size_bytes && !overflowed)
            g_ptr_array_add(wrong, object);
    }
    report_sizes(headers, wrong, out);
}

/* -ffile-prefix-map on some units leaves only the end of a path. */
static bool is_end_of(const char *relative, const char *path)
{
    return !g_path_is_absolute(relative) && g_path_is_absolute(path) &&
           g_str_has_suffix(path, relative) && path[strlen(path) - strlen(relative) - 1] == '/';
}

/* The line may have moved between a stale unit and a fresh one. Two definitions of one name in
 * one header are alternatives under #if, which is the same fault. */
static bool share_definition(const Type *a, const Type *b, const Strings *roots G_GNUC_UNUSED)
{
    const char *one = a->place.file;
    const char *other = b->place.file;
    if (a == b || !one || !other)
        return false;
    bool same_line = a->place.line == b->place.line;
    if (is_same_file(one, other))
        return same_line || !g_str_has_suffix(one, ".c");
    return same_line && (is_end_of(one, other) || is_end_of(other, one));
}

static void add_held(const Type *type, GHashTable *names)
{
    type = type ? type_element(type) : NULL;
    if (!type || !type_is_record(type) ||
        (type_name(type) && !g_hash_table_add(names, (void *)type_name(type))))
        return;
    for (uint32_t i = 0; i < type->count; i++)
        add_held(type->members[i].type, names);
}

static bool is_own(const Type *type, const Strings *roots)
{
    if (!type->place.file || type->of_system)
        return false;
    return roots->len == 0 || !g_path_is_absolute(type->place.file) ||
           is_below(type->place.file, roots);
}

void check_layout_conflicts(const Model *library, const Strings *roots, Findings *out)
{
    g_autoptr(GHashTable) records = records_by_name(library);
    g_autoptr(GHashTable) differing = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) padded = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) mismatches = mismatches_new();
    EACH (const Pad, pad, library->pads) {
        add_held(pad->wrapper_type, padded);
        add_held(pad->payload_type, padded);
    }
    EACH (const Type, type, library->types) {
        const GPtrArray *namesakes =
            is_named_record(type) ? g_hash_table_lookup(records, type_name(type)) : NULL;
        if (namesakes && namesakes->len > 1 && is_own(type, roots))
            find_mismatch(type, namesakes, share_definition, roots, differing, mismatches);
    }
    for (guint i = 0; i < mismatches->len; i++) {
        const Mismatch *mismatch = &g_array_index(mismatches, Mismatch, i);
        const Type *type = mismatch->type;
        if (holds_reported(type, differing))
            continue;
        Finding *finding =
            findings_add(out, RULE_LAYOUT_CONFLICT, library, type_name(type), type->place,
                         "%s has two layouts in %s (%s)", type_name(type),
                         path_name(library->origin), mismatch->difference);
        if (roots->len == 0 && !g_hash_table_contains(padded, type_name(type)))
            finding->severity = SEVERITY_WARNING;
        else
            findings_detail(out, finding, "fix",
                            "a unit is stale, or misses a flag or the config header; "
                            "'abicheck show %s' on the library prints each layout",
                            type_name(type));
    }
}

void check_languages(const Model *library, Findings *out)
{
    if (library->foreign_units > 0)
        findings_add(out, RULE_NOT_UNDERSTOOD, library, path_name(library->origin), (Place){0},
                     "%s has %u unit%s in neither C nor C++, whose own types are not checked",
                     path_name(library->origin), library->foreign_units,
                     plural(library->foreign_units));
}
