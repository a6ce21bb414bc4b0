/* Jansson, with this program's errors and with any bytes as text. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* `name` is for messages. A byte order mark is accepted; a repeated key is not. */
json_t *json_parse(const char *name, const char *text, size_t length, GError **error);
json_t *json_read(const char *path, GError **error);

/* The string under `key`, or NULL. */
const char *json_text(const json_t *object, const char *key);

/* A string with invalid UTF-8 replaced, or null for NULL. */
json_t *json_any_string(const char *text);

/* Appends the text as a JSON string. */
void json_append_string(GString *out, const char *text);

/* Appends the document and a newline, and releases it. */
void json_finish(json_t *document, GString *out);
