#include "headers/lead.h"

#include "base/files.h"
#include "base/paths.h"
#include "headers/failures.h"
#include "package/installed.h"

#include <string.h>

/* A header that has been read is reached as it was then. */
static bool add_header(const char *path, const Reading *reading, GHashTable *leaders,
                       Strings *before)
{
    const char *leader = g_hash_table_lookup(leaders, path_real(path));
    path = leader && leader != reading->header && strcmp(leader, LEAD_FILE) != 0 ? leader : path;
    if (path == reading->header || strings_have(before, path))
        return false;
    /* What is needed last is needed by what is there already. */
    g_ptr_array_insert(before, leader ? -1 : 0, (void *)path);
    return true;
}

static bool add_umbrella(const HeaderJob *job, const ParseError *error, const Reading *reading,
                         GHashTable *leaders, Strings *before)
{
    EACH (const Reading, other, job->request->readings) {
        const char *at = strstr(error->message, path_name(other->header));
        if (at && at > error->message && !g_ascii_isalnum(at[-1]) && !strchr("_-", at[-1]) &&
            add_header(other->header, reading, leaders, before))
            return true;
    }
    return false;
}

/* Of the headers that declare the name, the nearest. */
static const char *find_declarer(const HeaderJob *job, const Strings *candidates, const char *name,
                                 const char *header)
{
    g_autofree char *pattern =
        g_strdup_printf("#\\s*define\\s+%1$s\\b|(typedef\\b[^;{]*|}\\s*|,\\s*\\*?)\\b%1$s\\s*(\\[[^"
                        ";]*)?;|typedef[^;{]*\\b%1$s\\s*\\)?\\s*\\(|"
                        "\\b(struct|union|enum|class|namespace)\\s+(\\w+\\s+)?%1$s\\s*(final\\s*)?["
                        "{:]|\\busing\\s+%1$s\\s*=|^\\s*%1$s\\s*(=|,)",
                        name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    const char *nearest = NULL;
    EACH (const char, other, candidates) {
        const Source *source =
            other == header ? NULL : source_load(job->request->sources, other, NULL);
        if (source && regex && slice_holds(source->text, name) &&
            g_regex_match(regex, source->text.start, 0, NULL) &&
            (!nearest || strlen(path_common(path_folder(header), other)) >
                             strlen(path_common(path_folder(header), nearest))))
            nearest = other;
    }
    return nearest;
}

static Strings *own_headers(const HeaderJob *job)
{
    Strings *headers = g_ptr_array_new();
    EACH (const Reading, reading, job->request->readings)
        g_ptr_array_add(headers, (void *)reading->header);
    return headers;
}

/* What other packages install under the name of one of the header's folders. */
static Strings *installed_neighbours(const char *header, const Strings *own)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const char, path, own)
        g_hash_table_add(names, (void *)path_name(path));
    const char *below = g_strrstr(path_folder(header), "/include/");
    g_auto(GStrv) parts = g_strsplit(below ? below + strlen("/include/") : "", "/", -1);
    g_autoptr(Strings) folders = g_ptr_array_new();
    Strings *headers = g_ptr_array_new();
    for (char **part = parts; *part; part++) {
        g_autofree char *place = g_strdup_printf("/include/%s/.h", *part);
        installed_add_beside(place, folders);
        g_autofree char *of_kernel = g_strdup_printf("/usr/include/linux/%s.h", *part);
        if (path_is_file(of_kernel))
            strings_add(headers, of_kernel);
    }
    EACH (const char, folder, folders) {
        g_autoptr(Strings) entries = folder_entries(folder);
        EACH (const char, name, entries)
            if (g_str_has_suffix(name, ".h") && !g_hash_table_contains(names, name))
                strings_add(headers, path_from(folder, name));
    }
    return headers;
}

static bool add_once(GString *text, const char *lines)
{
    if (strstr(text->str, lines))
        return false;
    g_string_append(text, lines);
    return true;
}

static const char cxx_standard_headers[] =
    "#include <algorithm>\n#include <array>\n#include <cstdint>\n#include <functional>\n#include "
    "<iostream>\n#include <limits>\n"
    "#include <list>\n#include <map>\n#include <memory>\n#include <set>\n#include "
    "<stdexcept>\n#include <string>\n#include <vector>\n";

static bool add_standard_headers(const Reading *reading, const char *name, GString *text)
{
    g_auto(GStrv) names =
        g_strsplit(text_matches(name, "^__([us]|[lb]e)\\d+$")
                       ? "linux/types.h"
                       : "stddef.h stdint.h stdbool.h stdarg.h stdio.h stdlib.h string.h limits.h "
                         "time.h wchar.h sys/types.h sys/param.h sys/time.h sys/stat.h "
                         "sys/socket.h netinet/in.h pthread.h setjmp.h",
                   " ", -1);
    g_autoptr(GString) lines = g_string_new(reading->flags->is_cxx ? cxx_standard_headers : "");
    for (char **each = names; *each; each++)
        g_string_append_printf(lines, "#include <%s>\n", *each);
    return !strings_have(reading->flags->portable, "-ffreestanding") && add_once(text, lines->str);
}

/* A header may ask its clients to consent with a macro. Where its value counts, a string is an
 * error. */
static bool add_consent(const Directive *guard, const ParseError *error, GString *text)
{
    if (error_says(error, "FILE_OFFSET"))
        return add_once(text, "#define _FILE_OFFSET_BITS 64\n");
    Slice macro = guard_macro(guard);
    g_autofree char *name = g_strndup(macro.start, macro.length);
    g_autofree char *line = g_strdup_printf("#define %s \"\"\n", name);
    return macro.length > 0 && (strstr(error->message, name) || error_says(error, "subject to")) &&
           error_says(error, "(?i)before includ|unstable|experimental|subject to") &&
           slice_matches(guard->line, "ifndef|!\\s*defined") && add_once(text, line);
}

bool failure_add_context(const HeaderJob *job, const Unit *unit, const Reading *reading,
                         GHashTable *leaders, const Lead *lead)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    Strings *before = lead->headers;
    if (error_is_missing_file(first))
        return false;
    if (reading->main_header && g_hash_table_contains(leaders, path_real(reading->main_header)) &&
        add_header(reading->main_header, reading, leaders, before))
        return true;
    const Directive *guard = error_guard(unit, first);
    if (guard)
        return add_consent(guard, first, lead->text) ||
               add_umbrella(job, first, reading, leaders, before);
    g_autofree char *name = error_quoted_name(first);
    bool is_name = *name && !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")];
    bool is_standard =
        error_says(first, "namespace 'std'") ||
        text_matches(
            name,
            "^(u?int(\\d+|ptr)_t|s?size_t|bool|std|FILE|va_list|off_t|time_t|__([us]|[lb]e)\\d+)$");
    g_autoptr(Strings) own = own_headers(job);
    const char *declarer =
        is_name && !is_standard ? find_declarer(job, own, name, reading->header) : NULL;
    if ((declarer && add_header(declarer, reading, leaders, before)) ||
        add_standard_headers(reading, name, lead->text))
        return true;
    g_autoptr(Strings) neighbours = installed_neighbours(reading->header, own);
    declarer = is_name ? find_declarer(job, neighbours, name, reading->header) : NULL;
    /* The header that leads to most of the others is the umbrella. */
    const char *umbrella = g_hash_table_lookup(leaders, NULL);
    if (declarer && !strings_have(before, declarer)) {
        g_ptr_array_insert(before, 0, (void *)declarer);
        return true;
    }
    return (umbrella && add_header(umbrella, reading, leaders, before));
}
