#include "contract/yaml.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/words.h"

#include <string.h>
#include <yaml.h>

typedef struct {
    Arena *arena;
    const char *name;
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors; /* name -> Node */
    GHashTable *weights; /* Node -> how many nodes it stands for, aliases expanded */
    size_t weight;
} Reader;

bool fail_at(GError **error, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, "%s:%u:%u: %s", place.file, place.line, place.column, message);
}

static Place place_of(const Reader *reader, yaml_mark_t mark)
{
    return (Place){reader->name, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static bool advance(Reader *reader, GError **error)
{
    yaml_event_delete(&reader->event);
    const yaml_parser_t *parser = &reader->parser;
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    const char *context = parser->context ? parser->context : "";
    const char *fix =
        strstr(context, "alias") ? "; put a pattern that starts with * in quotes"
        : strstr(parser->problem, "cannot start any token") ||
                strstr(parser->problem, "tab character")
            ? "; indent with spaces, not tabs, and quote text that starts with @, ` or %"
            : "";
    return fail_at(error, place_of(reader, parser->problem_mark), "not valid YAML: %s%s%s%s",
                   parser->problem, *context ? " " : "", context, fix);
}

static Node *read_node(Reader *reader, unsigned depth, GError **error);

static bool read_children(Reader *reader, Node *node, unsigned depth, GError **error)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    while (advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT ||
            reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        Node *child = read_node(reader, depth + 1, error);
        if (child && node->kind == NODE_MAP) {
            const Node *key = child;
            if (key->kind != NODE_SCALAR)
                return fail_at(error, key->place, "a key must be a name");
            const Node *first = g_hash_table_lookup(keys, key->text);
            if (first)
                return fail_at(error, key->place,
                               "repeated key '%s', first given on line %u; merge the two",
                               key->text, first->place.line);
            g_hash_table_insert(keys, (void *)key->text, (void *)key);
            child = advance(reader, error) ? read_node(reader, depth + 1, error) : NULL;
            if (child) {
                child->key = key->text;
                child->key_place = key->place;
            }
        }
        if (!child)
            return false;
        g_ptr_array_add(node->children, child);
    }
    return false;
}

static Node *read_alias(Reader *reader, Place place, GError **error)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Node *anchored = g_hash_table_lookup(reader->anchors, name);
    if (!anchored) {
        fail_at(error, place, "YAML reads *%s as an alias; put the pattern in quotes: \"*%s\"",
                name, name);
        return NULL;
    }
    reader->weight += GPOINTER_TO_SIZE(g_hash_table_lookup(reader->weights, anchored));
    if (reader->weight > LIMIT_CONTRACT_BYTES / 4) {
        fail_at(error, place, "aliases expand past the limit of %d values",
                LIMIT_CONTRACT_BYTES / 4);
        return NULL;
    }
    return arena_copy(reader->arena, anchored, sizeof *anchored);
}

static Node *read_node(Reader *reader, unsigned depth, GError **error)
{
    const yaml_event_t *event = &reader->event;
    Place place = place_of(reader, event->start_mark);
    if (depth > LIMIT_YAML_DEPTH) {
        fail_at(error, place, "nested deeper than the limit of %d levels", LIMIT_YAML_DEPTH);
        return NULL;
    }
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, place, error);

    size_t weight_before = reader->weight++;
    Node *node = ARENA_NEW(reader->arena, Node);
    *node = (Node){.place = place, .key_place = place, .children = arena_list(reader->arena)};
    const yaml_char_t *label = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                               : event->type == YAML_MAPPING_START_EVENT
                                   ? event->data.mapping_start.anchor
                                   : event->data.sequence_start.anchor;
    const char *anchor = arena_string(reader->arena, (const char *)label);
    if (event->type == YAML_SCALAR_EVENT) {
        node->text = g_intern_string((const char *)event->data.scalar.value);
        node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
        bool null = !node->quoted && (!*node->text || is_one_of(node->text, "~ null Null NULL"));
        node->kind = null ? NODE_NULL : NODE_SCALAR;
    } else {
        node->kind = event->type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
        if (!read_children(reader, node, depth, error))
            return NULL;
    }
    if (anchor) {
        g_hash_table_insert(reader->anchors, (void *)anchor, node);
        g_hash_table_insert(reader->weights, node,
                            GSIZE_TO_POINTER(reader->weight - weight_before));
    }
    return node;
}

static const Node *read_stream(Reader *reader, GError **error)
{
    const Node *root = NULL;
    while (advance(reader, error)) {
        yaml_event_type_t type = reader->event.type;
        if (type == YAML_STREAM_END_EVENT)
            return root ? root : ARENA_NEW(reader->arena, Node);
        if (type != YAML_DOCUMENT_START_EVENT)
            continue;
        const Node *node = advance(reader, error) ? read_node(reader, 0, error) : NULL;
        if (!node)
            break;
        if (root && root->kind != NODE_NULL && node->kind != NODE_NULL) {
            fail_at(error, node->place, "a second YAML document; remove the --- line above it");
            break;
        }
        if (!root || node->kind != NODE_NULL)
            root = node;
    }
    return NULL;
}

const Node *yaml_read(Arena *arena, const char *name, const char *text, size_t length,
                      GError **error)
{
    g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) weights = g_hash_table_new(NULL, NULL);
    Reader reader = {
        .arena = arena, .name = g_intern_string(name), .anchors = anchors, .weights = weights};
    /* libyaml reads UTF-16 itself. In other text, stray bytes are mostly names in comments. */
    bool wide = text_is_utf16(text);
    g_autofree char *valid = wide ? NULL : g_utf8_make_valid(text, (gssize)length);
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)(wide ? text : valid),
                                 wide ? length : strlen(valid));
    const Node *root = read_stream(&reader, error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}

const GPtrArray *node_children(const Node *node)
{
    static const GPtrArray none;
    return node && node->children ? node->children : &none;
}

const Node *node_get(const Node *map, const char *key)
{
    EACH (const Node, child, node_children(map))
        if (g_strcmp0(child->key, key) == 0)
            return child;
    return NULL;
}

const char *node_text(const Node *map, const char *key)
{
    const Node *node = node_get(map, key);
    return node && node->kind == NODE_SCALAR ? node->text : NULL;
}

bool node_flag(const Node *map, const char *key)
{
    const char *text = node_text(map, key);
    return text && g_ascii_strcasecmp(text, "true") == 0;
}

void node_strings(const Node *map, const char *key, Strings *out)
{
    if (node_text(map, key))
        strings_add(out, node_text(map, key));
    EACH (const Node, child, node_children(node_get(map, key)))
        strings_add(out, child->text);
}

bool node_integer(const Node *node, int64_t *value)
{
    if (!node || node->kind != NODE_SCALAR)
        return false;
    bool hex = g_str_has_prefix(node->text, "0x");
    gint64 parsed = 0;
    if (!g_ascii_string_to_signed(node->text + (hex ? 2 : 0), hex ? 16 : 10, G_MININT64, G_MAXINT64,
                                  &parsed, NULL))
        return false;
    *value = parsed;
    return true;
}
