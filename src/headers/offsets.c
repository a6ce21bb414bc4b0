#include "headers/offsets.h"

/* For each offset, libclang first visits every field of the record and of all that it holds. Where
 * that would take more visits than this, a field follows from the one before it. */
enum {
    MOST_VISITS = 1 << 16
};

typedef struct {
    GHashTable *known;
    uint64_t count;
} Visits;

static uint64_t visits_for(GHashTable *known, CXType type);

static enum CXVisitorResult count_field(CXCursor field, CXClientData data)
{
    Visits *visits = data;
    visits->count = MIN(
        visits->count + 1 + visits_for(visits->known, libclang.getCursorType(field)), UINT32_MAX);
    return CXVisit_Continue;
}

static uint64_t visits_for(GHashTable *known, CXType type)
{
    type = libclang.getCanonicalType(type);
    if (type.kind != CXType_Record)
        return 0;
    CXCursor record = libclang.getTypeDeclaration(type);
    Visits visits = {known, GPOINTER_TO_UINT(g_hash_table_lookup(known, &record))};
    if (visits.count == 0) {
        libclang.Type_visitFields(type, count_field, &visits);
        g_hash_table_insert(known, g_memdup2(&record, sizeof record),
                            GUINT_TO_POINTER((guint)visits.count));
    }
    return visits.count;
}

static uint64_t asked(CXCursor field)
{
    return (uint64_t)MAX(libclang.Cursor_getOffsetOfField(field), 0);
}

static uint64_t rounded_up(uint64_t bits, uint64_t unit)
{
    return (bits + unit - 1) / unit * unit;
}

/* False unless the result fits the record's size and, where that is cheap, libclang's last offset.
 */
static bool derive(CXCursor record, const GArray *fields, bool is_cxx, bool checks_last,
                   uint64_t *offsets)
{
    CXType whole = libclang.getCursorType(record);
    uint64_t most_align = 8 * (uint64_t)MAX(libclang.Type_getAlignOf(whole), 1);
    bool is_packed = libclang.Cursor_hasAttrs(record);
    uint64_t end = 0;
    for (guint i = 0; i < fields->len; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);
        CXType type = libclang.getCursorType(field);
        uint64_t bits = 8 * (uint64_t)MAX(libclang.Type_getSizeOf(type), 0);
        uint64_t align = MIN(8 * (uint64_t)MAX(libclang.Type_getAlignOf(type), 1), most_align);
        int width = libclang.getFieldDeclBitWidth(field);
        if (libclang.Cursor_hasAttrs(field) || width == 0 || (i == 0 && is_cxx && checks_last))
            offsets[i] = asked(field);
        else
            offsets[i] = width > 0 && (is_packed || end % align + (uint64_t)width <= bits)
                             ? end
                             : rounded_up(end, align);
        end = offsets[i] + (width >= 0 ? (uint64_t)width : bits);
    }
    guint last = fields->len - 1;
    return rounded_up(end, most_align) == 8 * (uint64_t)libclang.Type_getSizeOf(whole) &&
           (!checks_last || offsets[last] == asked(g_array_index(fields, CXCursor, last)));
}

/* Packing shows in the record's alignment, unless that is stated. Bit-fields follow other rules on
 * Windows, and under any attribute, pragma or flag but `packed`. */
static bool follows_usual_rules(const Importer *importer, CXCursor record, const GArray *fields)
{
    bool by_flag = importer->dialect.packs_all || importer->dialect.ms_bitfields;
    bool packs = by_flag || libclang.Cursor_hasAttrs(record);
    bool is_special = by_flag || importer->model->abi->system == SYSTEM_WINDOWS ||
                      (packs && !cursor_has_attribute(record, CXCursor_PackedAttr));
    for (guint i = 0; i < fields->len; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);
        if ((is_special && libclang.Cursor_isBitField(field)) ||
            (packs && libclang.Cursor_hasAttrs(field)))
            return false;
    }
    return !cursor_has_attribute(record, CXCursor_AlignedAttr);
}

uint64_t *field_offsets(Importer *importer, CXCursor record, const GArray *fields)
{
    uint64_t *offsets = g_new0(uint64_t, fields->len);
    if (record.kind == CXCursor_UnionDecl)
        return offsets;
    uint64_t visits = visits_for(importer->visits, libclang.getCursorType(record));
    if (visits * fields->len <= MOST_VISITS || !follows_usual_rules(importer, record, fields) ||
        !derive(record, fields, importer->unit->flags->is_cxx, visits <= MOST_VISITS + fields->len,
                offsets))
        for (guint i = 0; i < fields->len; i++)
            offsets[i] = asked(g_array_index(fields, CXCursor, i));
    return offsets;
}
