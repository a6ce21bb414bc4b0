#include "contract/schema.h"

#include "base/json.h"
#include "base/shipped.h"
#include "base/words.h"

#include <string.h>

static bool is_of_type(const Node *node, const char *type)
{
    int64_t ignored = 0;
    switch (node->kind) {
    case NODE_NULL:
        return strcmp(type, "null") == 0;
    case NODE_LIST:
        return strcmp(type, "array") == 0;
    case NODE_MAP:
        return strcmp(type, "object") == 0;
    case NODE_SCALAR:
        break;
    }
    return strcmp(type, "string") == 0 ||
           (strcmp(type, "integer") == 0 && node_integer(node, &ignored)) ||
           (strcmp(type, "boolean") == 0 && is_one_of(node->text, "true True false False"));
}

static const char *in_words(const char *type)
{
    return strcmp(type, "array") == 0     ? "a list, such as [a, b]"
           : strcmp(type, "object") == 0  ? "a map of 'key: value' lines"
           : strcmp(type, "integer") == 0 ? "a whole number"
           : strcmp(type, "boolean") == 0 ? "true or false"
                                          : "one value";
}

static bool check_type(const Node *node, const json_t *type, const char *name, GError **error)
{
    const char *first = json_string_value(json_is_array(type) ? json_array_get(type, 0) : type);
    if (!first || is_of_type(node, first))
        return true;
    for (size_t i = 1; i < json_array_size(type); i++)
        if (is_of_type(node, json_string_value(json_array_get(type, i))))
            return true;
    return fail_at(error, node->kind == NODE_NULL ? node->key_place : node->place, "%s must be %s",
                   name, in_words(first));
}

static bool check_value(const Node *node, const json_t *schema, const char *name, GError **error)
{
    int64_t value = 0;
    const json_t *minimum = json_object_get(schema, "minimum");
    if (minimum && node_integer(node, &value) && value < json_integer_value(minimum))
        return fail_at(error, node->place, "%s must be at least %lld", name,
                       json_integer_value(minimum));

    const json_t *choices = json_object_get(schema, "enum");
    g_autoptr(Strings) allowed = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *choice = json_array_get(choices, i);
        strings_add(allowed,
                    json_is_boolean(choice) ? (json_is_true(choice) ? "true" : "false")
                    : json_is_string(choice)
                        ? json_string_value(choice)
                        : intern_take(g_strdup_printf("%lld", json_integer_value(choice))));
    }
    if (!choices || (node->kind == NODE_SCALAR && strings_have(allowed, node->text)))
        return true;
    g_autofree char *list = strings_join(allowed, " or ");
    return fail_at(error, node->place, "%s must be %s in this version of abicheck", name, list);
}

static bool refuse_key(const Node *child, json_t *properties, GError **error)
{
    g_autoptr(Strings) known = g_ptr_array_new();
    const char *key = NULL;
    json_t *ignored = NULL;
    json_object_foreach (properties, key, ignored)
        strings_add(known, key);
    const char *hint = did_you_mean(child->key, known);
    g_autofree char *list = strings_in_words(known);
    return fail_at(error, child->key_place, "unknown key '%s'%s%s", child->key,
                   *hint ? hint : "; the keys here are ", *hint ? "" : list);
}

static bool check(const Node *node, const json_t *schema, const json_t *definitions,
                  const char *name, GError **error)
{
    const char *reference = json_text(schema, "$ref");
    if (reference)
        schema = json_object_get(definitions, strrchr(reference, '/') + 1);
    if (!check_type(node, json_object_get(schema, "type"), name, error) ||
        !check_value(node, schema, name, error))
        return false;

    json_t *properties = json_object_get(schema, "properties");
    EACH (const Node, child, node_children(node)) {
        const json_t *inner = json_object_get(schema, "items");
        if (node->kind == NODE_MAP)
            inner = json_object_get(properties, child->key);
        if (!inner)
            inner = json_object_get(schema, "additionalProperties");
        if (json_is_false(inner))
            return refuse_key(child, properties, error);
        g_autofree char *inner_name = node->kind == NODE_MAP
                                          ? g_strdup_printf("'%s'", child->key)
                                          : g_strdup_printf("each item of %s", name);
        if (!check(child, inner, definitions, inner_name, error))
            return false;
    }
    const json_t *required = json_object_get(schema, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *key = json_string_value(json_array_get(required, i));
        if (!node_get(node, key))
            return fail_at(error, node->place, "%s needs the key '%s'", name, key);
    }
    return true;
}

bool schema_accepts(const Node *root, GError **error)
{
    if (root->kind == NODE_NULL)
        return true;
    g_autoptr(json_t) schema = json_loads(shipped_text("contract.schema.json"), 0, NULL);
    return check(root, schema, json_object_get(schema, "$defs"), "a contract", error);
}
