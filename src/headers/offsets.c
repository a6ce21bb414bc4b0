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

/* Puts each field at the first place after the one before that its alignment allows. False unless
 * the result fits the record's size and, with `checks_last`, libclang's last offset. That is only a
 * safety net: padding further on can hide a wrong offset from it. */
static bool derive(CXCursor record, const GArray *fields, bool checks_last, uint64_t *offsets)
{
    CXType whole = libclang.getCursorType(record);
    uint64_t most_align = 8 * (uint64_t)MAX(libclang.Type_getAlignOf(whole), 1);
    bool is_packed = cursor_has_attribute(record, CXCursor_PackedAttr);
    uint64_t end = 0;
    for (guint i = 0; i < fields->len; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);
        CXType type = libclang.getCursorType(field);
        uint64_t bits = 8 * (uint64_t)MAX(libclang.Type_getSizeOf(type), 0);
        uint64_t align = 8 * (uint64_t)MAX(libclang.Type_getAlignOf(type), 1);
        int width = libclang.getFieldDeclBitWidth(field); /* negative for an ordinary field */
        if (libclang.Cursor_hasAttrs(field) || width == 0 || width > (int64_t)bits)
            offsets[i] = asked(field);
        else if (width < 0) /* Packing shows in the record's alignment. */
            offsets[i] = rounded_up(end, MIN(align, most_align));
        else
            offsets[i] =
                is_packed || end % align + (uint64_t)width <= bits ? end : rounded_up(end, align);
        end = offsets[i] + (width >= 0 ? (uint64_t)width : bits);
    }
    guint last = fields->len - 1;
    return rounded_up(end, most_align) == 8 * (uint64_t)libclang.Type_getSizeOf(whole) &&
           (!checks_last || offsets[last] == asked(g_array_index(fields, CXCursor, last)));
}

static enum CXVisitorResult note_hidden_part(CXCursor cursor, CXClientData found)
{
    *(bool *)found |=
        cursor.kind == CXCursor_CXXBaseSpecifier || libclang.CXXMethod_isVirtual(cursor);
    return CXVisit_Continue;
}

/* A base or a vtable pointer takes room that no field shows. */
static bool has_hidden_parts(CXCursor class)
{
    bool found = false;
    libclang.visitCXXBaseClasses(libclang.getCursorType(class), note_hidden_part, &found);
    libclang.visitCXXMethods(libclang.getCursorType(class), note_hidden_part, &found);
    return found;
}

/* Whether the rule in derive() is all that there is to the record's layout. */
static bool follows_usual_rules(const Unit *unit, const Dialect *dialect, CXCursor record,
                                const GArray *fields)
{
    bool is_cxx = unit->flags->is_cxx;
    bool is_windows = unit->setting->target->abi->system == SYSTEM_WINDOWS;
    bool is_packed = cursor_has_attribute(record, CXCursor_PackedAttr);
    /* A #pragma pack leaves an attribute that libclang does not name. */
    bool may_pack = dialect->packs_all || libclang.Cursor_hasAttrs(record);
    if (dialect->ms_bitfields || (may_pack && (is_windows || cursor_prints(record, "ms_struct"))) ||
        cursor_has_attribute(record, CXCursor_AlignedAttr))
        return false;
    /* `packed` passes over a member that is no POD. */
    if (is_cxx && (is_packed || has_hidden_parts(record)))
        return false;
    bool has_other_bitfields = is_windows || dialect->packs_all || (may_pack && !is_packed);
    for (guint i = 0; i < fields->len; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);
        int width = libclang.getFieldDeclBitWidth(field);
        /* An attribute may align a packed record, or in C++ let members share their room. On Arm a
         * bit-field of no width aligns it too. */
        if (((may_pack || is_cxx) && libclang.Cursor_hasAttrs(field)) || (may_pack && width == 0) ||
            (has_other_bitfields && width >= 0) ||
            (is_windows && typedef_changes_alignment(libclang.getCursorType(field))))
            return false;
    }
    return true;
}

uint64_t *field_offsets(const Unit *unit, const Dialect *dialect, GHashTable *costs,
                        CXCursor record, const GArray *fields)
{
    uint64_t *offsets = g_new0(uint64_t, fields->len);
    if (record.kind == CXCursor_UnionDecl)
        return offsets;
    uint64_t visits = visits_for(costs, libclang.getCursorType(record));
    if (visits * fields->len <= MOST_VISITS ||
        !follows_usual_rules(unit, dialect, record, fields) ||
        !derive(record, fields, visits <= MOST_VISITS + fields->len, offsets))
        for (guint i = 0; i < fields->len; i++)
            offsets[i] = asked(g_array_index(fields, CXCursor, i));
    return offsets;
}
