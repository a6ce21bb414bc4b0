/* Answers that are kept from one run to the next. Nothing here fails: an entry that cannot be read
 * is absent, and one that cannot be written is not kept. */
#pragma once

#include <glib.h>

/* Marks a folder whose files are nobody's sources; https://bford.info/cachedir has the convention.
 */
#define CACHE_TAG_FILE "CACHEDIR.TAG"
#define CACHE_TAG_TEXT "Signature: 8a477f597d28d172789f06886806bc55\n"

/* In both, a NULL folder keeps nothing. The key may be any text. */
GVariant *cache_load(const char *folder, const char *key, const GVariantType *type);
/* Drops the entries that were used longest ago, if the cache then passes its limit. */
void cache_store(const char *folder, const char *key, GVariant *value);
