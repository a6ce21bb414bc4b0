#include "model/pad.h"

#include "model/conventions.h"
#include "model/pad_unions.h"

#include <stdlib.h>
#include <string.h>

int64_t pad_free_bytes(const Pad *pad)
{
    return (int64_t)(pad->pad_bytes - pad->payload_bytes);
}

bool pad_is_broken(const Pad *pad)
{
    return pad_free_bytes(pad) < 0 || (pad->kind == PAD_EXACT && pad_free_bytes(pad) > 0);
}

bool pad_is_asserted(const Pad *pad)
{
    return pad->kind == PAD_ASSERTED || pad->kind == PAD_EXACT;
}

bool pad_hides_payload(const Pad *pad)
{
    return pad->kind == PAD_ARRAY || (pad->kind == PAD_UNION && name_is_storage(pad->member));
}

bool pad_is_low(const Pad *pad)
{
    bool may_be_full =
        pad->kind == PAD_EXACT || (pad->kind == PAD_UNION && !pad_hides_payload(pad));
    if (pad_is_broken(pad) || (may_be_full && pad_free_bytes(pad) == 0))
        return pad_is_broken(pad);
    return (uint64_t)pad_free_bytes(pad) * 10 < pad->pad_bytes;
}

static bool has_record_payload(const Pad *pad)
{
    return pad->payload_type && type_is_record(type_core(pad->payload_type));
}

static bool follows_payload(const Pad *pad, const Type *wrapper, uint32_t index)
{
    for (uint32_t i = wrapper->count; has_record_payload(pad) && i-- > 0;)
        if (type_core(wrapper->members[i].type) == type_core(pad->payload_type))
            return i < index;
    return false;
}

static bool has_known_wrapper(const Pad *pad)
{
    return pad->wrapper_type && !type_unknown(pad->wrapper_type);
}

uint64_t pad_unsubtracted_bytes(const Pad *pad)
{
    if (pad->kind != PAD_ARRAY || !has_known_wrapper(pad))
        return 0;
    const Type *wrapper = type_core(pad->wrapper_type);
    if (wrapper->kind != TYPE_STRUCT || type_size(wrapper) <= pad->pad_bytes ||
        wrapper->count == 0 ||
        g_strcmp0(wrapper->members[wrapper->count - 1].name, pad->member) != 0)
        return 0;
    uint64_t bits = 0;
    for (uint32_t i = wrapper->count - 1; i-- > 0;) {
        const Member *member = &wrapper->members[i];
        bool pads = name_is_storage(member->name) && type_plain(member->type)->kind == TYPE_ARRAY;
        if (pads && bits / 8 >= pad->payload_bytes && !follows_payload(pad, wrapper, i))
            return 0;
        bits += member_size_bits(member);
    }
    uint64_t bytes = (bits + 7) / 8;
    return bytes > pad->payload_bytes ? bytes - pad->payload_bytes : 0;
}

bool pad_is_of_last_members(const Pad *pad)
{
    return pad_unsubtracted_bytes(pad) >= pad->pad_bytes && !has_record_payload(pad);
}

bool pad_is_misaligned(const Pad *pad)
{
    return pad->kind == PAD_NAMED && pad->payload_type && has_known_wrapper(pad) &&
           type_align(pad->payload_type) > type_align(pad->wrapper_type);
}

static int compare_identity(const void *left, const void *right)
{
    const Pad *a = *(const Pad *const *)left;
    const Pad *b = *(const Pad *const *)right;
    int order = strcmp(a->wrapper, b->wrapper);
    if (order == 0)
        order = g_strcmp0(a->member, b->member);
    /* Several private types may be kept in one storage type. */
    if (order == 0 && !a->member)
        order = strcmp(a->payload, b->payload);
    return order == 0 && !a->member ? (int)a->kind - (int)b->kind : order;
}

static bool pad_same(const Pad *a, const Pad *b)
{
    return compare_identity(&a, &b) == 0;
}

char *pad_key(const Pad *pad)
{
    return g_strconcat(pad->wrapper, pad->member ? "." : " ",
                       pad->member ? pad->member : pad->payload,
                       pad->kind == PAD_ASSERTED ? " <="
                       : pad->kind == PAD_EXACT  ? " =="
                                                 : "",
                       NULL);
}

bool pad_ends_wrapper(const Pad *pad)
{
    const Type *wrapper = pad->wrapper_type ? type_core(pad->wrapper_type) : NULL;
    if (!wrapper || pad->kind != PAD_ARRAY)
        return wrapper != NULL;
    if (wrapper->kind != TYPE_STRUCT || wrapper->count == 0)
        return false;
    const Member *last = &wrapper->members[wrapper->count - 1];
    for (const Member *member = wrapper->members; member < last; member++)
        if (name_is_storage(member->name) && type_plain(member->type)->kind == TYPE_ARRAY)
            return false;
    return g_strcmp0(last->name, pad->member) == 0;
}

char *pad_label(const Pad *pad)
{
    return pad->kind != PAD_ARRAY || !pad->wrapper_type || pad_ends_wrapper(pad)
               ? g_strdup(pad->wrapper)
               : pad_key(pad);
}

void model_add_pads_of(const Model *model, const char *wrapper, GPtrArray *out)
{
    guint first = 0;
    for (guint end = model->pads->len; first < end;) {
        guint middle = first + (end - first) / 2;
        if (strcmp(((const Pad *)model->pads->pdata[middle])->wrapper, wrapper) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (; first < model->pads->len &&
           strcmp(((const Pad *)model->pads->pdata[first])->wrapper, wrapper) == 0;
         first++)
        g_ptr_array_add(out, model->pads->pdata[first]);
}

GPtrArray *model_pads_of_rule(const Model *model, const PadRule *rule)
{
    const char *named = rule->wrapper ? rule->wrapper : rule->fits ? rule->fits : rule->type;
    g_autoptr(Strings) wrappers = g_ptr_array_new();
    strings_add(wrappers, name_without_keyword(named));
    /* A pad goes by its wrapper's tag, and the contract may give the typedef. */
    g_autoptr(GPtrArray) types = model_types_named(model, named);
    EACH (const Type, type, types)
        if (rule->wrapper && type_name(type_core(type)))
            strings_add_once(wrappers, type_name(type_core(type)));
    g_autoptr(GPtrArray) wrapped = g_ptr_array_new();
    EACH (const char, wrapper, wrappers)
        model_add_pads_of(model, wrapper, wrapped);
    GPtrArray *pads = g_ptr_array_new();
    EACH (Pad, pad, wrapped)
        if ((pad->kind == PAD_NAMED) == !rule->wrapper &&
            (rule->wrapper || strcmp(pad->payload, name_without_keyword(rule->type)) == 0))
            g_ptr_array_add(pads, pad);
    return pads;
}

static const Type *subject_of(const Pad *pad)
{
    return pad->wrapper_type ? pad->wrapper_type : pad->payload_type;
}

bool pad_is_of_public_type(const Pad *pad)
{
    return !subject_of(pad) || !type_core(subject_of(pad))->hidden;
}

bool pad_is_exported_or_named(const Model *model, const Pad *pad, const GPtrArray *rules)
{
    const Type *type = subject_of(pad);
    if (pad->kind == PAD_NAMED)
        return true;
    EACH (const Symbol, symbol, model->symbols)
        if (type && symbol->kind != SYMBOL_FUNCTION && symbol->type &&
            g_strcmp0(type_name(type_element(symbol->type)), type_name(type_core(type))) == 0)
            return true;
    EACH (const PadRule, rule, rules) {
        g_autoptr(GPtrArray) named = model_pads_of_rule(model, rule);
        if (g_ptr_array_find(named, pad, NULL))
            return true;
    }
    return false;
}

bool name_is_storage(const char *name)
{
    return name_hints_at(name, HINT_STORAGE) ||
           (name && strcmp(name + strspn(name, "_"), "size") == 0);
}

static bool holds(const Type *outer, const Type *inner, GHashTable *seen)
{
    outer = type_element(outer);
    bool is_new = g_hash_table_add(seen, (void *)outer);
    for (uint32_t i = 0; is_new && type_is_record(outer) && i < outer->count; i++)
        if (holds(outer->members[i].type, inner, seen))
            return true;
    return outer == type_core(inner);
}

/* The bytes that the storage has whatever the payload's size; 0 when it grows with the payload. */
static uint64_t fixed_bytes(const Model *model, const Type *storage, const Type *payload)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (!type_is_record(type_core(payload)) || !holds(storage, payload, seen))
        return type_size(storage);
    const Type *record = type_core(storage);
    uint64_t bytes = 0;
    if (record == type_core(payload))
        return 0;
    for (uint32_t i = 0; type_is_record(record) && i < record->count; i++) {
        const Member *member = &record->members[i];
        if (record->count == 1 || (record->kind == TYPE_UNION && !member_only_aligns(member)))
            bytes = MAX(bytes, fixed_bytes(model, member->type, payload));
    }
    EACH (const Pad, pad, model->pads)
        if (pad->kind == PAD_ARRAY && pad->wrapper_type == record)
            bytes = pad->pad_bytes;
    return bytes;
}

static void add_named_pad(Model *model, const PadRule *rule, const Type *payload,
                          const Type *wrapper)
{
    Pad pad = {
        .kind = PAD_NAMED,
        .wrapper = name_without_keyword(rule->fits ? rule->fits : rule->type),
        .payload = name_without_keyword(rule->type),
        .pad_bytes = rule->fits ? fixed_bytes(model, wrapper, payload) : rule->bytes,
        .payload_bytes = type_size(payload),
        .wrapper_type = rule->fits ? wrapper : NULL,
        .payload_type = payload,
        .unknown = type_unknown(payload) ? type_unknown(payload) : type_unknown(wrapper),
        .of_failed_parse = model->partial,
        .place = type_core(payload)->place.file ? type_core(payload)->place : payload->place,
    };
    if (!pad.unknown && pad.pad_bytes == 0 && type_size(wrapper) > 0)
        pad.unknown =
            "it holds the payload and grows with it; give 'bytes' in the contract instead";
    model_add_pad(model, pad);
}

void model_add_named_pad(Model *model, const PadRule *rule)
{
    g_autoptr(GPtrArray) payloads = model_types_named(model, rule->type);
    g_autoptr(GPtrArray) wrappers = model_types_named(model, rule->fits ? rule->fits : rule->type);
    EACH (const Type, payload, payloads)
        EACH (const Type, wrapper, wrappers)
            add_named_pad(model, rule, payload, wrapper);
}

void model_add_pad(Model *model, Pad pad)
{
    g_ptr_array_add(model->pads, arena_copy(model->arena, &pad, sizeof pad));
}

/* The most urgent first. A source that does not parse is unchecked by itself, and leaves the
 * figures that others gave. */
typedef enum {
    STATE_BROKEN,
    STATE_WRAPPER_BROKEN,
    STATE_UNKNOWN,
    STATE_FITS,
    STATE_OF_FAILED_PARSE
} State;

static State state_of(const Pad *pad)
{
    if (pad->unknown)
        return pad->of_failed_parse ? STATE_OF_FAILED_PARSE : STATE_UNKNOWN;
    if (pad_is_broken(pad))
        return STATE_BROKEN;
    bool is_outgrown = pad_unsubtracted_bytes(pad) > 0 && !pad_is_of_last_members(pad);
    return is_outgrown || pad_is_misaligned(pad) ? STATE_WRAPPER_BROKEN : STATE_FITS;
}

bool pad_figures_equal(const Pad *a, const Pad *b)
{
    return state_of(a) == state_of(b) && a->pad_bytes == b->pad_bytes &&
           a->payload_bytes == b->payload_bytes;
}

static int64_t room_of(const Pad *pad)
{
    return pad->unknown ? 0 : pad_is_broken(pad) ? -ABS(pad_free_bytes(pad)) : pad_free_bytes(pad);
}

static int compare_pads(const void *left, const void *right)
{
    const Pad *a = *(const Pad *const *)left;
    const Pad *b = *(const Pad *const *)right;
    int order = compare_identity(left, right);
    if (order == 0)
        order = (int)state_of(a) - (int)state_of(b);
    return order ? order : (room_of(a) > room_of(b)) - (room_of(a) < room_of(b));
}

void model_settle_pads(Model *model)
{
    g_ptr_array_sort(model->pads, compare_pads);
    guint kept = 0;
    EACH (Pad, pad, model->pads)
        if (kept == 0 || !pad_same(model->pads->pdata[kept - 1], pad))
            model->pads->pdata[kept++] = pad;
        else
            ((Pad *)model->pads->pdata[kept - 1])->tentative &= pad->tentative;
    g_ptr_array_set_size(model->pads, (gint)kept);
}

const Pad *model_find_pad(const Model *model, const Pad *like)
{
    if (model->pads->len == 0)
        return NULL;
    const Pad *const *found =
        bsearch(&like, model->pads->pdata, model->pads->len, sizeof(void *), compare_identity);
    return found ? *found : NULL;
}

static void drop_tentative(const GPtrArray *models, GPtrArray *pads)
{
    for (guint i = pads ? pads->len : 0; i-- > 0;) {
        const Pad *pad = pads->pdata[i];
        bool confirmed = false;
        EACH (const Model, other, models) {
            const Pad *there = pad->tentative ? model_find_pad(other, pad) : pad;
            confirmed |= there && !there->tentative;
        }
        if (!confirmed)
            g_ptr_array_remove_index(pads, i);
    }
}

void models_drop_tentative_pads(const GPtrArray *models)
{
    EACH (const Model, model, models) {
        drop_tentative(models, model->pads);
        drop_tentative(models, model->pads_by_host);
    }
}
