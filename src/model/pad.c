#include "model/pad.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

int64_t pad_free_bytes(const Pad *pad)
{
    return (int64_t)(pad->pad_bytes - pad->payload_bytes);
}

bool pad_is_low(const Pad *pad)
{
    return pad_free_bytes(pad) < 0 || (uint64_t)pad_free_bytes(pad) * 10 < pad->pad_bytes;
}

static int compare_identity(const void *left, const void *right)
{
    const Pad *a = *(const Pad *const *)left;
    const Pad *b = *(const Pad *const *)right;
    int order = strcmp(a->wrapper, b->wrapper);
    if (order == 0)
        order = g_strcmp0(a->member, b->member);
    /* Several private types may be kept in one storage type. */
    return order == 0 && !a->member ? strcmp(a->payload, b->payload) : order;
}

static bool pad_same(const Pad *a, const Pad *b)
{
    return compare_identity(&a, &b) == 0;
}

char *pad_key(const Pad *pad)
{
    return g_strconcat(pad->wrapper, pad->member ? "." : " ",
                       pad->member ? pad->member : pad->payload, NULL);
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

static const char *without_keyword(const char *name)
{
    const char *space = strrchr(name, ' ');
    return space ? space + 1 : name;
}

bool pad_rule_mentions(const PadRule *rule, const char *type_name)
{
    return type_name_matches(type_name, rule->wrapper ? rule->wrapper : rule->type) ||
           (rule->fits && type_name_matches(type_name, rule->fits));
}

GPtrArray *model_pads_of_rule(const Model *model, const PadRule *rule)
{
    const char *named = rule->wrapper ? rule->wrapper : rule->fits ? rule->fits : rule->type;
    g_autoptr(Strings) wrappers = g_ptr_array_new();
    strings_add(wrappers, without_keyword(named));
    /* A pad goes by its wrapper's tag, and the contract may give the typedef. */
    g_autoptr(GPtrArray) types = model_types_named(model, named);
    EACH (const Type, type, types)
        if (rule->wrapper && type_name(type_core(type)))
            strings_add(wrappers, type_name(type_core(type)));
    GPtrArray *pads = g_ptr_array_new();
    EACH (Pad, pad, model->pads)
        if (strings_have(wrappers, pad->wrapper) && (pad->kind == PAD_NAMED) == !rule->wrapper &&
            (rule->wrapper || strcmp(pad->payload, without_keyword(rule->type)) == 0))
            g_ptr_array_add(pads, pad);
    return pads;
}

bool name_is_storage(const char *name)
{
    return name_has_word(name, "pad padding padded reserved rsvd storage opaque filler spare") ||
           (name && strcmp(name + strspn(name, "_"), "size") == 0);
}

static bool is_aligner(const Member *member)
{
    const Type *type = type_plain(member->type);
    return !type_is_record(type_element(type)) &&
           name_has_word(member->name, "align aligner alignment");
}

bool pad_from_union(Model *model, const Type *record, Pad *pad)
{
    const Member *storage = NULL;
    const Member *payload = NULL;
    for (uint32_t i = 0; record->kind == TYPE_UNION && i < record->count; i++) {
        const Member *member = &record->members[i];
        bool stores = type_plain(member->type)->kind == TYPE_ARRAY && name_is_storage(member->name);
        const Member **largest = stores ? &storage : &payload;
        if ((stores || !is_aligner(member)) &&
            (!*largest || type_size(member->type) > type_size((*largest)->type)))
            *largest = member;
    }
    if (!storage || !payload || (!record->unknown && type_size(storage->type) == 0))
        return false;
    /* An array exactly as large as a scalar is a view of its bytes, not room for it to grow. */
    if (!record->unknown && !type_is_record(type_element(payload->type)) &&
        type_plain(payload->type)->kind != TYPE_ARRAY &&
        type_size(payload->type) == type_size(storage->type))
        return false;
    g_autofree char *spelling = type_bare_spelling(payload->type);
    bool anonymous = strstr(spelling, "{...}") != NULL;
    *pad = (Pad){
        .kind = PAD_UNION,
        .member = storage->name,
        .payload =
            anonymous && payload->name ? payload->name : arena_string(model->arena, spelling),
        .pad_bytes = type_size(storage->type),
        .payload_bytes = type_size(payload->type),
        .wrapper_type = record,
        .payload_type = payload->type,
        .unknown = type_unknown(record),
    };
    return true;
}

void model_add_named_pad(Model *model, const PadRule *rule)
{
    g_autoptr(GPtrArray) payloads = model_types_named(model, rule->type);
    g_autoptr(GPtrArray) wrappers = model_types_named(model, rule->fits ? rule->fits : rule->type);
    EACH (const Type, payload, payloads)
        EACH (const Type, wrapper, wrappers)
            model_add_pad(model,
                          (Pad){
                              .kind = PAD_NAMED,
                              .wrapper = without_keyword(rule->fits ? rule->fits : rule->type),
                              .payload = without_keyword(rule->type),
                              .pad_bytes = rule->fits ? type_size(wrapper) : rule->bytes,
                              .payload_bytes = type_size(payload),
                              .wrapper_type = rule->fits ? wrapper : NULL,
                              .payload_type = payload,
                              .unknown = type_unknown(payload) ? type_unknown(payload)
                                                               : type_unknown(wrapper),
                              .place = type_core(payload)->place.file ? type_core(payload)->place
                                                                      : payload->place,
                          });
}

void model_add_pad(Model *model, Pad pad)
{
    g_ptr_array_add(model->pads, arena_copy(model->arena, &pad, sizeof pad));
}

/* An overflow comes first, then what is unknown, then the least room. */
static int64_t urgency(const Pad *pad)
{
    if (pad->unknown)
        return 0;
    return pad_free_bytes(pad) + (pad_free_bytes(pad) >= 0);
}

static int compare_pads(const void *left, const void *right)
{
    int64_t a = urgency(*(const Pad *const *)left);
    int64_t b = urgency(*(const Pad *const *)right);
    int order = compare_identity(left, right);
    return order ? order : (a > b) - (a < b);
}

void model_settle_pads(Model *model)
{
    g_ptr_array_sort(model->pads, compare_pads);
    guint kept = 0;
    EACH (Pad, pad, model->pads)
        if (kept == 0 || !pad_same(model->pads->pdata[kept - 1], pad))
            model->pads->pdata[kept++] = pad;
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
