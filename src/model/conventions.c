#include "model/conventions.h"

#include "base/lexer.h"
#include "base/words.h"
#include "model/cxx_names.h"

#include <string.h>

const char *convention_key(Convention convention)
{
    static const char *const keys[CONVENTION_COUNT] = {
        [CONVENTION_GROWS_AT_END] = "grows_at_end",
        [CONVENTION_RESERVED] = "reserved",
        [CONVENTION_COUNTS] = "counts",
        [CONVENTION_RELEASE_MACROS] = "release_macros",
        [CONVENTION_INTERNAL_SYMBOLS] = "internal_symbols",
        [CONVENTION_INTERNAL_NAMESPACES] = "internal_namespaces",
        [CONVENTION_FROZEN] = "frozen",
    };
    return keys[convention];
}

/* Whether the pattern fits one scope of the name, or all of them up to one. */
static bool fits_a_scope(const char *pattern, const char *name)
{
    for (const char *at = name, *next; (next = name_after_scope(at)); at = next) {
        g_autofree char *path = g_strndup(name, (size_t)(next - name) - 2);
        if (wildcard_matches(pattern, path) || wildcard_matches(pattern, path + (at - name)))
            return true;
    }
    return false;
}

bool conventions_state(const Conventions *conventions, Convention convention, const char *name,
                       const char *member)
{
    const Strings *patterns = conventions->patterns[convention];
    if (!patterns || !name)
        return false;
    g_autofree char *whole = member ? g_strconcat(name, ".", member, NULL) : NULL;
    bool of_members = convention == CONVENTION_RESERVED;
    const char *bare = of_members ? member : name;
    EACH (const char, pattern, patterns)
        if ((bare && wildcard_matches(pattern, bare)) ||
            (convention == CONVENTION_INTERNAL_NAMESPACES && fits_a_scope(pattern, name)) ||
            (whole && strchr(pattern, '.') && wildcard_matches(pattern, whole)))
            return true;
    return false;
}

const char *hint_words(Hint hint)
{
    static const char *const table[] = {
#define HINT(id, words) (words),
#include "model/hints.def"
#undef HINT
    };
    return table[hint];
}

bool name_hints_at(const char *name, Hint hint)
{
    return name_has_word(name, hint_words(hint));
}

bool name_is_of_release(const char *name)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    for (size_t end = strlen(upper); end > 1 && upper[end - 1] == '_'; end--)
        upper[end - 1] = '\0';
    /* A library may have such a word in its own name. */
    if (text_matches(upper, "_ERR(OR)?_VERSION_(NUMBER|STRING|MAJOR|MINOR)$"))
        return true;
    if (name_hints_at(name, HINT_SELECTOR) ||
        (name_hints_at(name, HINT_BOUND) && name_hints_at(name, HINT_TEXT)))
        return false;
    /* WIRE_VERSION_2 names one version for good, so its value may not follow the release. */
    if ((strstr(upper, "VERSION") && !strstr(upper, "CONVERSION")) ||
        name_hints_at(name, HINT_RELEASE))
        return !g_ascii_isdigit(name[strlen(name) - 1]);
    const char *last = strrchr(upper, '_');
    if (!last || !name_hints_at(last, HINT_RELEASE_PART))
        return false;
    /* LOG_LEVEL and KEY_RELEASE are no versions. */
    return !name_hints_at(last, HINT_VAGUE_PART) || strstr(upper, "_BUILD_DATE") ||
           name_hints_at(name, HINT_OF_RELEASE);
}
