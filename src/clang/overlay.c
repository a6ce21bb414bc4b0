#include "clang/overlay.h"

#include "base/paths.h"

#include <string.h>

/* gcc's max_align_t has these members. On i386 the third makes it larger than clang's. */
static const char max_align_as_gcc[] =
    "#pragma once\n"
    "typedef struct {\n"
    "    long long __max_align_ll __attribute__((__aligned__(__alignof__(long long))));\n"
    "    long double __max_align_ld __attribute__((__aligned__(__alignof__(long double))));\n"
    "#ifdef __i386__\n"
    "    __float128 __max_align_f128 __attribute__((__aligned__(16)));\n"
    "#endif\n"
    "} max_align_t;\n";

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

Overlay *overlay_new(const Setting *setting, bool by_clang)
{
    Overlay *overlay = g_new(Overlay, 1);
    overlay->texts = g_hash_table_new_full(NULL, NULL, NULL, free_text);
    const char *stub = setting_stub(setting);
    if (stub && !path_is_file(stub))
        overlay_set(overlay, stub, (Slice){"", 0});
    if (!by_clang)
        overlay_set(overlay, ABICHECK_CLANG_INCLUDE "/__stddef_max_align_t.h",
                    (Slice){max_align_as_gcc, strlen(max_align_as_gcc)});
    return overlay;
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
