#include "clang/overlay.h"

#include "base/paths.h"

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

Overlay *overlay_new(const Setting *setting)
{
    Overlay *overlay = g_new(Overlay, 1);
    overlay->texts = g_hash_table_new_full(NULL, NULL, NULL, free_text);
    const char *stub = setting->library.stub;
    if (stub && !path_is_file(stub))
        overlay_set(overlay, stub, (Slice){"", 0});
    return overlay;
}

Overlay *overlay_copy(const Overlay *overlay)
{
    Overlay *copy = g_new(Overlay, 1);
    copy->texts = g_hash_table_new_full(NULL, NULL, NULL, free_text);
    GHashTableIter each;
    const char *path = NULL;
    const GString *text = NULL;
    for (g_hash_table_iter_init(&each, overlay->texts);
         g_hash_table_iter_next(&each, (void **)&path, (void **)&text);)
        overlay_set(copy, path, (Slice){text->str, text->len});
    return copy;
}

void overlay_free(Overlay *overlay)
{
    g_hash_table_unref(overlay->texts);
    g_free(overlay);
}

GString *overlay_set(Overlay *overlay, const char *path, Slice text)
{
    GString *copy = g_string_new_len(text.start, (gssize)text.length);
    g_hash_table_insert(overlay->texts, (void *)g_intern_string(path), copy);
    return copy;
}

GString *overlay_get(const Overlay *overlay, const char *path)
{
    return g_hash_table_lookup(overlay->texts, g_intern_string(path));
}
