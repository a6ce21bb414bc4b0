#include "report/rows.h"

#include "base/words.h"
#include "model/class.h"

#include <inttypes.h>
#include <string.h>

/* Nested types can multiply without bound. */
enum {
    MOST_EXPANDED_ROWS = 100000,
    CONTEXT_ROWS = 2,
};

typedef struct {
    Arena *arena;
    GPtrArray *rows;
    bool expand;
} Builder;

static void add_row(Builder *builder, Row row)
{
    row.key = row.kind == ROW_MEMBER
                  ? row.name
                  : arena_printf(builder->arena, "%s %u %d", row.name, row.depth, row.kind);
    g_ptr_array_add(builder->rows, arena_copy(builder->arena, &row, sizeof row));
}

static void add_record(Builder *builder, const Type *record, const char *prefix, uint64_t base_bits,
                       unsigned depth, bool as_base)
{
    g_autoptr(GArray) members = type_flat_members(record);
    uint64_t end = 0;
    const char *previous = prefix;
    for (guint i = 0; i < members->len; i++) {
        const Member *member = &g_array_index(members, Member, i);
        /* A base's virtual bases lie where the whole class puts them. */
        if (as_base && member->role >= MEMBER_VIRTUAL_BASE)
            continue;
        if (member->offset_bits > end && !member->unplaced)
            add_row(builder, (Row){ROW_HOLE, previous, .offset_bits = base_bits + end,
                                   .size_bits = member->offset_bits - end, .depth = depth});
        previous = arena_printf(builder->arena, "%s%s%s", prefix, *prefix ? "." : "",
                                member->name ? member->name : "");
        add_row(builder,
                (Row){ROW_MEMBER, previous, NULL, member->type, base_bits + member->offset_bits,
                      member_size_bits(member), depth, *member});
        if (member->unplaced) {
            end = record->size_bytes * 8;
            continue;
        }
        const Type *inner = type_core(member->type);
        if (builder->expand && type_is_record(inner) && builder->rows->len < MOST_EXPANDED_ROWS)
            add_record(builder, inner, previous, base_bits + member->offset_bits, depth + 1,
                       member->role != MEMBER_DATA);
        end = MAX(end, member->offset_bits + member_size_bits(member));
    }
    if (record->size_bytes * 8 > end && !as_base)
        add_row(builder, (Row){ROW_TAIL, prefix, .offset_bits = base_bits + end,
                               .size_bits = record->size_bytes * 8 - end, .depth = depth});
}

GPtrArray *layout_rows(Arena *arena, const Type *type, bool expand)
{
    Builder builder = {arena, arena_list(arena), expand};
    if (type_is_record(type_core(type)))
        add_record(&builder, type_core(type), "", 0, 0, false);
    return builder.rows;
}

Strings *vtable_rows(Arena *arena, const Type *type)
{
    Strings *rows = arena_list(arena);
    const Class *class = type_core(type)->class_;
    if (!class || class->slot_count == SLOT_UNKNOWN)
        return rows;
    g_ptr_array_set_size(rows, (gint) class->slot_count);
    for (const Type *owner = type_core(type); owner && owner->class_;
         owner = owner->class_->primary)
        for (uint32_t i = 0; i < owner->class_->virtual_count; i++) {
            const Virtual *function = &owner->class_->virtuals[i];
            bool destroys = strcmp(function->name, DESTRUCTOR) == 0;
            for (uint32_t slot = function->slot;
                 slot <= function->slot + destroys && slot < rows->len; slot++)
                if (!rows->pdata[slot])
                    rows->pdata[slot] =
                        (void *)arena_printf(arena, "%s::%s%s", type_name(owner),
                                             !destroys                ? function->name
                                             : slot == function->slot ? "(destructor)"
                                                                      : "(deleting destructor)",
                                             function->is_pure ? " = 0" : "");
        }
    for (guint slot = 0; slot < rows->len; slot++)
        rows->pdata[slot] = rows->pdata[slot] ? rows->pdata[slot] : "(implicit destructor)";
    return rows;
}

GPtrArray *align_rows(Arena *arena, const GPtrArray *layouts)
{
    g_autoptr(GHashTable) links = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GQueue) lines = g_queue_new();
    EACH (const GPtrArray, rows, layouts) {
        /* A row that is new goes after the one that precedes it in its own layout. */
        GList *before = NULL;
        EACH (const Row, row, rows) {
            GList *link = g_hash_table_lookup(links, row->key);
            if (!link) {
                g_queue_insert_after(lines, before,
                                     arena_alloc(arena, layouts->len * sizeof(Row *)));
                link = before ? before->next : lines->head;
                g_hash_table_insert(links, (void *)row->key, link);
            }
            ((const Row **)link->data)[rows_index] = row;
            before = link;
        }
    }
    GPtrArray *aligned = arena_list(arena);
    for (const GList *link = lines->head; link; link = link->next)
        g_ptr_array_add(aligned, link->data);
    return aligned;
}

const char *row_offset_text(Arena *arena, const Row *row)
{
    if (row->member.unplaced)
        return "?";
    return row->member.bitfield_width || row->offset_bits % 8
               ? arena_printf(arena, "%" PRIu64 ":%" PRIu64, row->offset_bits / 8,
                              row->offset_bits % 8)
               : arena_printf(arena, "%" PRIu64, row->offset_bits / 8);
}

const char *row_size_text(Arena *arena, const Row *row)
{
    return row->member.bitfield_width || row->size_bits % 8
               ? arena_printf(arena, "%" PRIu64 " bit%s", row->size_bits, plural(row->size_bits))
               : arena_printf(arena, "%" PRIu64, row->size_bits / 8);
}

bool rows_differ(const Row *a, const Row *b)
{
    return !a != !b || (a && (a->offset_bits != b->offset_bits || a->size_bits != b->size_bits));
}

static bool row_changed(const Row *const *pair)
{
    if (!pair[0] || !pair[1] || !pair[0]->type || rows_differ(pair[0], pair[1]))
        return rows_differ(pair[0], pair[1]);
    g_autofree char *before = type_spelling(pair[0]->type);
    g_autofree char *after = type_spelling(pair[1]->type);
    return strcmp(before, after) != 0;
}

static bool is_near_change(const GPtrArray *aligned, guint index)
{
    for (guint i = index > CONTEXT_ROWS ? index - CONTEXT_ROWS : 0;
         i < MIN(aligned->len, index + CONTEXT_ROWS + 1); i++)
        if (row_changed(aligned->pdata[i]))
            return true;
    return aligned->len <= 4 * CONTEXT_ROWS;
}

GPtrArray *changed_rows(Arena *arena, const Type *old, const Type *new, guint most_rows)
{
    GPtrArray *layouts = arena_list(arena);
    g_ptr_array_add(layouts, layout_rows(arena, old, false));
    g_ptr_array_add(layouts, layout_rows(arena, new, false));
    const GPtrArray *aligned = align_rows(arena, layouts);
    GPtrArray *lines = arena_list(arena);
    ChangedRow *last = NULL;
    for (guint i = 0; i < aligned->len; i++) {
        const Row *const *pair = aligned->pdata[i];
        bool folded = lines->len >= most_rows || !is_near_change(aligned, i);
        if (!folded || !last || !last->folded) {
            last = ARENA_NEW(arena, ChangedRow);
            *last = (ChangedRow){pair[0], pair[1],
                                 (char)(!pair[0]            ? '+'
                                        : !pair[1]          ? '-'
                                        : row_changed(pair) ? '*'
                                                            : ' '),
                                 0};
            g_ptr_array_add(lines, last);
        }
        last->folded += folded;
    }
    return lines;
}
