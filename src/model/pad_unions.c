#include "model/pad_unions.h"

#include "base/slice.h"
#include "model/conventions.h"

#include <string.h>

bool name_is_std_array(const char *name)
{
    /* libc++ has it in an inline namespace. */
    return name && g_str_has_prefix(name, "std::") && text_matches(name, "^std::(__\\w+::)*array<");
}

bool name_is_std_storage(const char *name)
{
    return name && g_str_has_prefix(name, "std::") &&
           text_matches(name, "^std::(__\\w+::)*aligned_storage<.*>::type$");
}

const Type *type_as_c_array(const Type *type)
{
    const Type *plain = type_plain(type);
    if (plain->kind == TYPE_STRUCT && plain->count == 1 && name_is_std_array(plain->name))
        return plain->members[0].type;
    for (uint32_t i = 0; plain->kind == TYPE_UNION && i < plain->count; i++)
        if (type_plain(plain->members[i].type)->kind == TYPE_ARRAY &&
            name_is_std_storage(plain->name))
            return plain->members[i].type;
    return type;
}

/* Whether the member is a record, or an array of either kind of them. */
static bool is_of_records(const Member *member)
{
    const Type *element = type_element(member->type);
    while (type_as_c_array(element) != element)
        element = type_element(type_as_c_array(element));
    return type_is_record(element);
}

bool member_only_aligns(const Member *member)
{
    return !is_of_records(member) && name_hints_at(member->name, HINT_ALIGNER);
}

static bool is_array(const Member *member)
{
    return type_plain(type_as_c_array(member->type))->kind == TYPE_ARRAY;
}

/* `int size[2]` is a width and a height. */
static bool is_named_storage(const Member *member)
{
    return is_array(member) && name_is_storage(member->name) &&
           (!g_str_has_suffix(member->name, "size") ||
            type_size(type_element(type_as_c_array(member->type))) == 1);
}

/* The only array of a union that has records beside it, or the one with a telling name. An array of
 * one byte stands for a flexible one. */
static const Member *array_beside_records(const Type *record)
{
    const Member *array = NULL;
    unsigned arrays = 0;
    bool has_record = false;
    for (const Member *member = record->members; member < record->members + record->count;
         member++) {
        has_record |= !is_array(member) && type_is_record(type_core(member->type));
        if (!is_array(member) || member_only_aligns(member) || type_size(member->type) <= 1)
            continue;
        arrays++;
        if (!is_of_records(member) && !(array && name_hints_at(array->name, HINT_RAW_BYTES)))
            array = member;
    }
    return has_record && array && (arrays == 1 || name_hints_at(array->name, HINT_RAW_BYTES))
               ? array
               : NULL;
}

/* The largest array that is named as storage. One of records is so only where there is no other. */
static const Member *named_storage(const Type *record)
{
    const Member *largest[2] = {NULL, NULL};
    for (const Member *member = record->members; member < record->members + record->count;
         member++) {
        const Member **of_kind = &largest[is_of_records(member)];
        if (is_named_storage(member) &&
            (!*of_kind || type_size(member->type) > type_size((*of_kind)->type)))
            *of_kind = member;
    }
    return largest[false] ? largest[false] : largest[true];
}

static bool may_be_payload(const Member *member, const Member *storage)
{
    bool is_like_storage =
        is_named_storage(member) && is_of_records(member) == is_of_records(storage);
    return member != storage && !is_like_storage && !member_only_aligns(member);
}

bool pad_from_union(Model *model, const Type *record, Pad *pad)
{
    if (record->kind != TYPE_UNION || record->count == 0)
        return false;
    const Member *end = record->members + record->count;
    const Member *storage = named_storage(record);
    bool named = storage != NULL;
    storage = named ? storage : array_beside_records(record);
    const Member *payload = NULL;
    for (const Member *member = record->members; storage && member < end; member++)
        if (may_be_payload(member, storage) && (named || is_of_records(member)) &&
            (!payload || type_size(member->type) > type_size(payload->type)))
            payload = member;
    if (!storage || !payload || (!record->unknown && type_size(storage->type) == 0))
        return false;
    /* An array exactly as large as a scalar is a view of its bytes, not room for it to grow. */
    if (!record->unknown && !is_of_records(payload) && !is_array(payload) &&
        type_size(payload->type) == type_size(storage->type))
        return false;
    bool outgrown = false;
    for (const Member *member = record->members; member < end; member++)
        outgrown |= type_size(member->type) > type_size(storage->type);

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
        .tentative = outgrown && !named && !name_hints_at(storage->name, HINT_RAW_BYTES),
    };
    return true;
}

const char *pad_payload_name(const Pad *pad)
{
    const Type *wrapper = pad->kind == PAD_UNION && pad->wrapper_type && pad->payload_type &&
                                  !type_is_record(type_core(type_as_c_array(pad->payload_type)))
                              ? type_core(pad->wrapper_type)
                              : NULL;
    for (uint32_t i = 0; wrapper && i < wrapper->count; i++) {
        const Member *member = &wrapper->members[i];
        g_autofree char *spelling = type_bare_spelling(member->type);
        if (strcmp(spelling, pad->payload) == 0 && member->name &&
            strcmp(member->name, pad->member) != 0)
            return intern_take(g_strconcat(pad->wrapper, ".", member->name, NULL));
    }
    return pad->payload;
}
