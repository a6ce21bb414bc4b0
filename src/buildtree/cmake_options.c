/* The cache does not say which entries the user set. They are those that differ from a configure
 * with no option; any other may be a default that was worked out for the host. */
#include "buildtree/cmake_options.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/slice.h"
#include "buildtree/cmake_cache.h"

#include <string.h>
#include <unistd.h>

/* The tree, and the folders in which it is configured with fewer options. */
typedef struct {
    const Twin *twin;
    const char *cache; /* the tree's own */
    unsigned folder_count;
} Trials;

/* It has links to the sources that were fetched for the tree. */
static const char *new_folder(Trials *trials)
{
    g_autofree char *name = g_strdup_printf("plain-%u", trials->folder_count++);
    const char *folder = twin_own_path(trials->twin, name);
    const char *fetched =
        twin_path(trials->twin, path_from(twin_site(trials->twin)->build_folder, "_deps"));
    g_autoptr(Strings) entries = folder_entries(fetched);
    const char *links = path_from(folder, "_deps");
    EACH (const char, entry, entries)
        if (g_str_has_suffix(entry, "-src") &&
            (g_mkdir_with_parents(links, 0700) != 0 ||
             symlink(path_from(fetched, entry), path_from(links, entry)) != 0))
            break;
    return folder;
}

/* The cache that the tree's toolchain gives with these options alone. Where the project demands
 * another, it has the entries up to there. */
static char *plain_cache(const Trials *trials, const char *folder, const Strings *options,
                         bool *is_whole, GError **error)
{
    const Twin *twin = trials->twin;
    const char *cache = trials->cache;
    /* Flags that the environment gave the tree are the user's too. */
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add_vector(command, (char *[]){"env", "-u", "CFLAGS", "-u", "CXXFLAGS", NULL});
    g_ptr_array_extend_and_steal(command, cmake_command(twin, cache, folder));
    static const char *const kept[] = {"CMAKE_C_COMPILER",   "CMAKE_C_COMPILER_ARG1",
                                       "CMAKE_CXX_COMPILER", "CMAKE_CXX_COMPILER_ARG1",
                                       "CMAKE_MAKE_PROGRAM", "CMAKE_TOOLCHAIN_FILE"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (*cmake_cached(cache, kept[i]))
            strings_add(command, cmake_setting(kept[i], cmake_cached(cache, kept[i])));
    strings_add_all(command, options);
    g_auto(Output) output = {0};
    if (!twin_run(twin, twin_site(twin)->build_folder, command, &output, error))
        return NULL;
    if (is_whole)
        *is_whole = output.succeeded;
    g_autofree char *text = cmake_cache_read(folder, NULL);
    GString *plain = g_string_new(text);
    g_string_replace(plain, folder, twin_path(twin, twin_site(twin)->build_folder), 0);
    return g_string_free(plain, FALSE);
}

/* The start of the entry that has the line's name, or NULL. */
static const char *plain_entry(const char *plain, const char *line)
{
    g_autofree char *start = g_strdup_printf("\n%.*s:", (int)strcspn(line, ":"), line);
    const char *found = strstr(plain, start);
    return found ? found + 1 : NULL;
}

/* A date, a time of day, or the seconds since 1970. */
static char *without_times(const char *line)
{
    g_autoptr(GRegex) time =
        g_regex_new("20\\d\\d-?\\d\\d-?\\d\\d([T_-]?\\d{4,6})?|\\d\\d:\\d\\d(:\\d\\d)?|"
                    "\\b1[7-9]\\d{8}\\b",
                    G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(time, line, -1, 0, "", 0, NULL);
}

/* Whether it has today's date in either zone, a time of day, or about the present second. */
static bool tells_the_time(const char *line)
{
    g_autoptr(GDateTime) here = g_date_time_new_now_local();
    g_autoptr(GDateTime) utc = g_date_time_to_utc(here);
    g_autofree char *day_here = g_date_time_format(here, "%Y-?%m-?%d");
    g_autofree char *day_utc = g_date_time_format(utc, "%Y-?%m-?%d");
    g_autofree char *pattern =
        g_strdup_printf("(%s|%s|\\d\\d:\\d\\d:\\d\\d|\\b%" G_GINT64_FORMAT "\\d{5}\\b)", day_here,
                        day_utc, g_date_time_to_unix(here) / 100000);
    return text_matches(line, pattern);
}

/* A default may hold the time of its configure. */
static bool plain_has_line(const char *plain, const char *line)
{
    const char *entry = plain_entry(plain, line);
    g_autofree char *theirs = entry ? g_strndup(entry, strcspn(entry, "\r\n")) : NULL;
    if (!theirs || !tells_the_time(theirs))
        return g_strcmp0(line, theirs) == 0;
    g_autofree char *timeless = without_times(theirs);
    g_autofree char *own = without_times(line);
    return g_str_equal(own, timeless);
}

/* The entries that differ from those of a plain configure, as -D options. */
typedef struct {
    Strings *options; /* the user's */
    Strings *absent;  /* options that the plain configure lacks */
    Strings *hidden;  /* options that the project keeps as INTERNAL, among its tests' results */
    bool is_plain_whole;
} Differences;

/* NULL for a line that is no option. */
static Strings *list_for(const Differences *differences, const char *plain, const char *line)
{
    /* Where `plain` lacks the entry, it may have ended before a test, but none answers ON or OFF.
     */
    if (text_matches(
            line,
            "^(?!_*CMAKE_|FIND_PACKAGE_)[\\w.+-]+(?<!-ADVANCED|-STRINGS|-MODIFIED):INTERNAL="))
        return differences->is_plain_whole || plain_entry(plain, line) ||
                       text_matches(line, ":INTERNAL=(?i:on|off|yes|no)$")
                   ? differences->hidden
                   : NULL;
    bool is_option = text_matches(line, "^[^#/][^=]*:(BOOL|STRING|(FILE)?PATH|UNINITIALIZED)=");
    bool names_toolchain = text_matches(
        line,
        "^CMAKE_(\\w+_COMPILER\\w*|MAKE_PROGRAM|TOOLCHAIN_FILE|SYSROOT|SYSTEM_(NAME|PROCESSOR)):");
    if (!is_option || names_toolchain || g_str_has_prefix(line, "FETCHCONTENT_FULLY_DISCONNECTED:"))
        return NULL;
    bool is_users = plain_entry(plain, line) || strstr(line, ":UNINITIALIZED=");
    return is_users ? differences->options : differences->absent;
}

/* A test's result may be older than the options. One that the user gives has another help line. */
static bool is_result_of_test(const char *help, const char *line)
{
    return strstr(line, ":INTERNAL=") &&
           text_matches(help, "^//(Test \\w+$|Have (includes?|function|symbol|library|variable) |"
                              "Result of (?i:try_(compile|run))|CHECK_TYPE_SIZE: )");
}

static void add_differing(const char *cache, const char *plain, const Differences *differences)
{
    g_auto(GStrv) lines = g_strsplit_set(cache, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        bool is_known =
            plain_has_line(plain, *line) || (line > lines && is_result_of_test(line[-1], *line));
        Strings *list = is_known ? NULL : list_for(differences, plain, *line);
        if (list)
            strings_add_once(list, intern_take(g_strconcat("-D", *line, NULL)));
    }
}

static const char *name_of(const char *option)
{
    const char *name = option + strlen("-D");
    return intern_take(g_strndup(name, strcspn(name, ":")));
}

static bool sets_flags(const char *option)
{
    return text_matches(option, "^-DCMAKE_(C|CXX)_FLAGS\\w*:");
}

/* Whether the others bring the option about. CMake shows that when it forgets the entry, and works
 * it out again. That is quick in `folder`, which is configured already, but a project may set a
 * default only the first time. */
static bool is_derived(Trials *trials, const char *folder, const char *option,
                       const Strings *others)
{
    const char *line = option + strlen("-D");
    if (sets_flags(option) || strstr(line, ":UNINITIALIZED="))
        return false;
    g_autofree char *again = plain_cache(trials, folder, others, NULL, NULL);
    bool is_forgotten = again && !plain_entry(again, line);
    g_autofree char *fresh =
        is_forgotten ? plain_cache(trials, new_folder(trials), others, NULL, NULL) : NULL;
    return again && plain_has_line(fresh ? fresh : again, line);
}

/* One entry may keep another from being worked out, so all are tried until none is dropped. */
static void drop_derived(Trials *trials, const char *folder, Strings *options)
{
    g_autoptr(Strings) forgotten = g_ptr_array_new();
    for (guint i = options->len, untried = i; options->len > 1 && untried-- > 0;) {
        i = (i > 0 ? i : options->len) - 1;
        const char *option = options->pdata[i];
        const char *forget = intern_take(g_strconcat("-U", name_of(option), NULL));
        g_autoptr(Strings) others = g_ptr_array_copy(options, NULL, NULL);
        others->pdata[i] = (char *)forget;
        strings_add_all(others, forgotten);
        if (is_derived(trials, folder, option, others)) {
            strings_add(forgotten, forget);
            g_ptr_array_remove_index(options, i);
            untried = options->len;
        }
    }
}

/* What stands for the user's part of a value to which the project may add, or NULL for any other
 * option. Flags must compile, an empty list may get a default, and some projects take only the
 * items that they know. */
static const char *stand_in_for(const char *option, bool must_be_known)
{
    if (sets_flags(option))
        return "";
    if (!text_matches(option, "^-D(?!CMAKE_)[^=]*:(STRING|INTERNAL)=[^ ;]+[ ;]"))
        return NULL;
    const char *value = strchr(option, '=') + 1;
    return must_be_known ? intern_take(g_strndup(value, strcspn(value, " ;")))
                         : "abicheck_users_value";
}

/* Takes those words or items of a list out of the option's value. */
static const char *without_words(const char *option, const char *words)
{
    g_autofree char *inner = g_strdup(words + strspn(words, " ;"));
    while (g_str_has_suffix(inner, " ") || g_str_has_suffix(inner, ";"))
        inner[strlen(inner) - 1] = '\0';
    if (!*inner)
        return option;
    g_autofree char *escaped = g_regex_escape_string(inner, -1);
    g_autofree char *pattern =
        g_strdup_printf("[ ;]+%1$s(?=[ ;]|$)|^[^=]*=\\K%1$s([ ;]+|$)", escaped);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return intern_take(g_regex_replace_literal(regex, option, -1, 0, "", 0, NULL));
}

/* A configure with a stand-in for the value shows what the project puts before and after that. */
static bool drop_projects_words(Trials *trials, Strings *options, bool must_be_known,
                                GError **error)
{
    g_autoptr(Strings) given = g_ptr_array_new();
    bool has_stand_in = false;
    bool has_list = false;
    EACH (const char, option, options) {
        const char *stand_in = stand_in_for(option, must_be_known);
        g_autofree char *start = g_strndup(option, strcspn(option, "=") + 1);
        has_stand_in |= stand_in != NULL;
        has_list |= stand_in && *stand_in;
        strings_add(given, stand_in ? intern_take(g_strconcat(start, stand_in, NULL)) : option);
    }
    if (!has_stand_in)
        return true;
    bool is_whole = false;
    g_autofree char *plain = plain_cache(trials, new_folder(trials), given, &is_whole, error);
    if (plain && !is_whole && has_list && !must_be_known)
        return drop_projects_words(trials, options, true, error);
    for (guint i = 0; plain && i < options->len; i++) {
        const char *stand_in = stand_in_for(options->pdata[i], must_be_known);
        const char *value = cmake_cached(plain, name_of(options->pdata[i]));
        const char *found = stand_in ? strstr(value, stand_in) : NULL;
        if (!found)
            continue;
        g_autofree char *before = g_strndup(value, (size_t)(found - value));
        options->pdata[i] = (char *)without_words(without_words(options->pdata[i], before),
                                                  found + strlen(stand_in));
    }
    return plain != NULL;
}

/* The project may have added its words only because of the stand-in. Then it adds none to the rest.
 */
static bool keep_users_words(Trials *trials, Strings *options, GError **error)
{
    g_autoptr(Strings) whole = g_ptr_array_copy(options, NULL, NULL);
    if (!drop_projects_words(trials, options, false, error))
        return false;
    if (strings_equal(whole, options))
        return true;
    g_autofree char *plain = plain_cache(trials, new_folder(trials), options, NULL, error);
    for (guint i = 0; plain && i < options->len; i++)
        if (plain_has_line(plain, (const char *)options->pdata[i] + strlen("-D")))
            options->pdata[i] = whole->pdata[i];
    return plain != NULL;
}

/* Leaves `folder` configured with these. */
static bool reconfigure(const Trials *trials, const char *folder, const Strings *options,
                        GError **error)
{
    g_autofree char *plain = plain_cache(trials, folder, options, NULL, error);
    return plain != NULL;
}

static bool configures_with(Trials *trials, const Strings *options, const Strings *more,
                            guint count)
{
    g_autoptr(Strings) all = g_ptr_array_copy((Strings *)options, NULL, NULL);
    for (guint i = 0; i < count; i++)
        strings_add(all, more->pdata[i]);
    bool is_whole = false;
    g_free(plain_cache(trials, new_folder(trials), all, &is_whole, NULL));
    return is_whole;
}

/* A project may stop for want of an option before it declares that. Halving the entries that it has
 * not come to finds one such option. */
static void add_demanded(Trials *trials, const Differences *differences)
{
    g_autoptr(Strings) unreached = g_ptr_array_copy(differences->absent, NULL, NULL);
    strings_add_all(unreached, differences->hidden);
    guint too_few = 0;
    guint enough = unreached->len;
    if (enough == 0 || !configures_with(trials, differences->options, unreached, enough))
        return;
    while (enough - too_few > 1) {
        guint middle = too_few + (enough - too_few) / 2;
        *(configures_with(trials, differences->options, unreached, middle) ? &enough : &too_few) =
            middle;
    }
    strings_add_once(differences->options, unreached->pdata[enough - 1]);
}

/* An option may bring further entries, which show their defaults only once it is given. */
const char *cmake_add_users_options(const Twin *twin, const char *cache, Strings *out,
                                    GError **error)
{
    Trials trials = {twin, cache, 0};
    g_autoptr(Strings) options = g_ptr_array_new();
    g_autoptr(Strings) absent = g_ptr_array_new();
    g_autoptr(Strings) hidden = g_ptr_array_new();
    Differences differences = {options, absent, hidden, false};
    const char *folder = NULL;
    for (guint known = G_MAXUINT; known != options->len;) {
        known = options->len;
        folder = new_folder(&trials);
        g_autofree char *plain =
            plain_cache(&trials, folder, options, &differences.is_plain_whole, error);
        if (!plain)
            return NULL;
        g_ptr_array_set_size(absent, 0);
        g_ptr_array_set_size(hidden, 0);
        add_differing(cache, plain, &differences);
        if (!differences.is_plain_whole && known == options->len)
            add_demanded(&trials, &differences);
    }
    strings_add_all(options, hidden);
    /* After a failure nearly all entries are absent, and are too many to try. */
    strings_add_all(differences.is_plain_whole ? options : out, absent);
    if (!keep_users_words(&trials, options, error))
        return NULL;
    bool needs_another_run = options->len > 1 || absent->len + hidden->len > 0;
    drop_derived(&trials, folder, options);
    strings_add_all(out, options);
    return !needs_another_run || reconfigure(&trials, folder, options, error) ? folder : NULL;
}
