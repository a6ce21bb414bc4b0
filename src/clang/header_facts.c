#include "clang/header_facts.h"

#include "base/paths.h"

#include <string.h>

/* The headers that a name such as SYS_EPOLL_H may stand for: its first underscores may be slashes.
 */
static Strings *names_of(const char *spelling)
{
    Strings *names = g_ptr_array_new();
    if (strchr(spelling, '.')) {
        strings_add(names, spelling);
        return names;
    }
    g_autofree char *name = g_ascii_strdown(spelling, -1);
    name[strlen(name) - strlen("_h")] = '.';
    for (char *cut = name; cut; cut = strchr(cut, '_')) {
        if (*cut == '_')
            *cut = '/';
        strings_add(names, name);
    }
    return names;
}

static bool host_has(const char *name)
{
    return folder_has(HOST_INCLUDE, name) || folder_has(HOST_MULTIARCH_INCLUDE, name);
}

/* A header that neither C library has is a dependency's, of which nothing is known. */
bool header_fact_holds(const Setting *setting, const char *spelling, bool on_host)
{
    g_autoptr(Strings) names = names_of(spelling);
    bool of_host = false;
    EACH (const char, name, names) {
        if (setting_has_own_header(setting, name))
            return true;
        of_host |= setting_names_c_library(setting, name) && host_has(name);
    }
    return on_host && !of_host;
}

static bool only_target_has(const Setting *setting, const char *macro)
{
    const char *had = strstr(macro, "HAVE_");
    if (!had || !g_str_has_suffix(had + strlen("HAVE_"), "_H"))
        return false;
    g_autoptr(Strings) names = names_of(had + strlen("HAVE_"));
    EACH (const char, name, names)
        if (setting_has_own_header(setting, name))
            return !host_has(name);
    return false;
}

bool header_facts_find_unwritten(Setting *setting, const Source *source)
{
    guint known = setting->unwritten_facts->len;
    for (size_t i = 0; setting->target->abi->system != SYSTEM_GLIBC && i < source->directive_count;
         i++) {
        const Directive *line = &source->directives[i];
        if ((line->kind != DIRECTIVE_IF && line->kind != DIRECTIVE_ELSE) ||
            !slice_holds(line->line, "HAVE_"))
            continue;
        Lexer lexer = lexer_for_fragment(line->line);
        for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
            g_autofree char *macro = g_strndup(token.text.start, token.text.length);
            if (only_target_has(setting, macro))
                strings_add_once(setting->unwritten_facts,
                                 intern_take(g_strconcat("-D", macro, "=1", NULL)));
        }
    }
    return setting->unwritten_facts->len > known;
}
