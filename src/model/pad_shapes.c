#include "model/pad_shapes.h"

#include "model/conventions.h"
#include "model/pad_unions.h"

static bool pad_from_struct(Model *model, const Type *record, bool named, Pad *pad)
{
    if (record->kind != TYPE_STRUCT || record->count < 2)
        return false;
    const Member *first = &record->members[0];
    const Member *last = &record->members[record->count - 1];
    const Type *array = type_plain(last->type);
    bool plain = record->count == 2 && type_is_record(type_core(first->type)) &&
                 name_hints_at(last->name, HINT_PADDING);
    if (array->kind != TYPE_ARRAY || !last->name || !(plain || named))
        return false;
    g_autofree char *payload = record->count == 2 ? type_bare_spelling(first->type)
                                                  : g_strconcat("what precedes ", last->name, NULL);
    uint64_t end = last->offset_bits / 8 + type_size(array);
    *pad = (Pad){
        .kind = PAD_ARRAY,
        .member = last->name,
        .payload = arena_string(model->arena, payload),
        /* clang accepts a negative bound on 32-bit targets, and records it wrapped. */
        .pad_bytes = model->pointer_bytes == 4 ? end & UINT32_MAX : end,
        .payload_bytes = (last[-1].offset_bits + member_size_bits(last - 1) + 7) / 8,
        .wrapper_type = record,
        .payload_type = record->count == 2 ? first->type : NULL,
        .unknown = type_unknown(record),
    };
    return true;
}

static void search(Model *model, const Type *record, const char *name, GHashTable *named)
{
    Pad pad;
    if ((pad_from_union(model, record, &pad) && !pad.tentative) ||
        pad_from_struct(model, record, g_hash_table_contains(named, record), &pad)) {
        pad.wrapper = arena_string(model->arena, name);
        pad.place = record->place;
        for (uint32_t i = 0; i < record->count; i++)
            if (record->members[i].name == pad.member && record->members[i].line)
                pad.place.line = record->members[i].line;
        model_add_pad(model, pad);
    }
    for (uint32_t i = 0; i < record->count; i++) {
        const Member *member = &record->members[i];
        const Type *inner = type_element(member->type);
        if (!type_is_record(inner) || type_name(inner))
            continue;
        g_autofree char *path = g_strconcat(name, member->name ? "." : NULL, member->name, NULL);
        search(model, inner, path, named);
    }
}

void model_find_pads_by_shape(Model *model, const GPtrArray *rules)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    EACH (const PadRule, rule, rules) {
        if (rule->type) {
            model_add_named_pad(model, rule);
            continue;
        }
        g_autoptr(GPtrArray) types = model_types_named(model, rule->wrapper);
        EACH (const Type, type, types)
            g_hash_table_add(named, (void *)type_core(type));
    }
    EACH (const Type, type, model->types)
        if (type_is_record(type) && type_name(type) && !type->incomplete &&
            (g_hash_table_contains(named, type) || !type->of_system))
            search(model, type, type_name(type), named);
    model_settle_pads(model);
}
