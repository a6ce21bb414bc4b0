#include "fuzz.h"

#include "base/json.h"

#include <string.h>

char *fuzz_text(const uint8_t *data, size_t size)
{
    return memcpy(g_malloc0(size + 1), data, size);
}

void fuzz_expect_result_or_error(gboolean has_result, const GError *error)
{
    g_assert(has_result ? !error : error && *error->message);
}

/* Where a value stands: under a key of an object, or at an index of an array. */
typedef struct {
    json_t *parent, *value;
    const char *key;
    size_t index;
} Slot;

static void list_slots(json_t *parent, GArray *slots)
{
    Slot slot = {.parent = parent};
    json_object_foreach (parent, slot.key, slot.value) {
        g_array_append_val(slots, slot);
        list_slots(slot.value, slots);
    }
    json_array_foreach (parent, slot.index, slot.value) {
        g_array_append_val(slots, slot);
        list_slots(slot.value, slots);
    }
}

static const Slot *any_slot(const GArray *slots, GRand *random)
{
    return &g_array_index(slots, Slot, g_rand_int(random) % slots->len);
}

static json_t *changed_scalar(const json_t *value, GRand *random)
{
    if (json_is_integer(value)) {
        uint64_t power = UINT64_C(1) << g_rand_int(random) % 64;
        uint64_t base = g_rand_boolean(random) ? power : (uint64_t)json_integer_value(value);
        return json_integer((json_int_t)(base + g_rand_int(random) % 3 - 1));
    }
    if (!json_is_string(value))
        return json_boolean(!json_is_true(value));
    char text[512] = "";
    g_strlcpy(text, json_string_value(value), sizeof text);
    text[LLVMFuzzerMutate((uint8_t *)text, strlen(text), sizeof text - 1)] = '\0';
    return json_any_string(text);
}

static void change_one(const GArray *slots, GRand *random)
{
    const Slot *slot = any_slot(slots, random);
    const Slot *other = any_slot(slots, random);
    for (int tries = 0; tries < 32 && g_strcmp0(slot->key, other->key) != 0; tries++)
        other = any_slot(slots, random);
    guint32 choice = g_rand_int(random) % 8;
    json_t *value = choice == 0  ? NULL
                    : choice < 4 ? json_deep_copy(other->value)
                                 : changed_scalar(slot->value, random);
    if (slot->key && value)
        json_object_set_new(slot->parent, choice == 1 && other->key ? other->key : slot->key,
                            value);
    else if (slot->key)
        json_object_del(slot->parent, slot->key);
    else if (value)
        json_array_insert_new(slot->parent, slot->index, value);
    else
        json_array_remove(slot->parent, slot->index);
}

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    g_autoptr(json_t) root = seed % 8 ? json_loadb((char *)data, size, 0, NULL) : NULL;
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    list_slots(root, slots);
    if (slots->len == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    change_one(slots, random);
    size_t needed = json_dumpb(root, (char *)data, max_size, JSON_COMPACT);
    return MIN(needed, max_size);
}
