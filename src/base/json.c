#include "base/json.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"

json_t *json_parse(const char *name, const char *text, size_t length, GError **error)
{
    const char *start = skip_byte_order_mark(text);
    json_error_t problem;
    json_t *document =
        json_loadb(start, length - (size_t)(start - text), JSON_REJECT_DUPLICATES, &problem);
    if (!document)
        fail(error, "%s:%d:%d: not valid JSON: %s", name, problem.line, problem.column,
             problem.text);
    return document;
}

json_t *json_read(const char *path, GError **error)
{
    size_t length = 0;
    g_autofree char *text = file_read_text(path, LIMIT_JSON_BYTES, &length, error);
    return text ? json_parse(path, text, length, error) : NULL;
}

const char *json_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

json_t *json_any_string(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

static int append(const char *buffer, size_t size, void *out)
{
    g_string_append_len(out, buffer, (gssize)size);
    return 0;
}

void json_append_string(GString *out, const char *text)
{
    const char *end = text;
    while (g_ascii_isprint(*end) && *end != '"' && *end != '\\')
        end++;
    if (!*end) {
        g_string_append_c(g_string_append_len(g_string_append_c(out, '"'), text, end - text), '"');
        return;
    }
    g_autoptr(json_t) string = json_any_string(text);
    json_dump_callback(string, append, out, JSON_ENCODE_ANY);
}

void json_finish(json_t *document, GString *out)
{
    json_dump_callback(document, append, out, JSON_INDENT(2));
    g_string_append_c(out, '\n');
    json_decref(document);
}
