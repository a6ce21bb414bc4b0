#include "base/roles.h"

#include "base/paths.h"
#include "base/words.h"

#include <string.h>

static const char template_suffixes[] = ".in .cmake .cmakein .meson .tmpl .template";

const char *template_output(const char *path)
{
    g_autofree char *name = g_strdup(path_name(path));
    for (char *dot; (dot = strrchr(name, '.')) && is_one_of(dot, template_suffixes);)
        *dot = '\0';
    return g_intern_string(name);
}

static Role role_of_suffix(const char *name)
{
    static const char *const suffixes[ROLE_COUNT] = {
        [ROLE_C_HEADER] = ".h .inc .inl",
        [ROLE_C_SOURCE] = ".c",
        [ROLE_CXX_HEADER] = ".hpp .hh .hxx .h++ .hp .H .HPP .tcc .tpp .txx .ipp .ixx .cuh",
        [ROLE_CXX_SOURCE] = ".cpp .cc .cxx .c++ .cp .C .CPP .cppm .cu .hip .m .mm",
        [ROLE_LIBRARY] = ".so .a .dylib .dll",
    };
    /* .inc is also the usual suffix of a part of a Makefile. */
    const char *suffix = g_ascii_strcasecmp(name, "Makefile.inc") == 0 ? NULL : strrchr(name, '.');
    for (Role role = 0; suffix && role < ROLE_COUNT; role++)
        if (suffixes[role] && is_one_of(suffix, suffixes[role]))
            return role;
    return ROLE_NONE;
}

Role path_role(const char *path)
{
    const char *name = path_name(path);
    const char *suffix = strrchr(name, '.');
    if (suffix && is_one_of(suffix, template_suffixes)) {
        Role made = role_of_suffix(template_output(name));
        return made == ROLE_NONE || made == ROLE_LIBRARY ? ROLE_NONE : ROLE_TEMPLATE;
    }
    const char *version = strstr(name, ".so.");
    Role role = role_of_suffix(name);
    return role == ROLE_NONE && version && g_ascii_isdigit(version[strlen(".so.")]) && suffix &&
                   g_ascii_isdigit(suffix[1])
               ? ROLE_LIBRARY
               : role;
}

bool role_is_header(Role role)
{
    return role == ROLE_C_HEADER || role == ROLE_CXX_HEADER;
}

bool role_is_source(Role role)
{
    return role == ROLE_C_SOURCE || role == ROLE_CXX_SOURCE;
}

bool role_is_cxx(Role role)
{
    return role == ROLE_CXX_HEADER || role == ROLE_CXX_SOURCE;
}

bool path_is_other_language(const char *path)
{
    return role_is_cxx(path_role(path)) &&
           is_one_of(strrchr(path, '.'), ".cu .cuh .hip .m .mm .cppm .ixx");
}

bool path_is_cxx(const char *path)
{
    return role_is_cxx(path_role(path)) && !path_is_other_language(path);
}
