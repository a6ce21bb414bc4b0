/* The cache does not say which entries the user set. They are those that differ from a configure
 * with no option; any other may be a default that was worked out for the host. */
#include "buildtree/cmake_cache.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/slice.h"
#include "buildtree/mirror.h"

#include <string.h>

/* The cache's lines are NAME:TYPE=VALUE. */
const char *cmake_cached(const char *cache, const char *name)
{
    g_autofree char *start = g_strconcat("\n", name, ":", NULL);
    const char *line = strstr(cache, start);
    const char *value = line ? strchr(line, '=') : NULL;
    return value ? intern_take(g_strndup(value + 1, strcspn(value + 1, "\r\n"))) : "";
}

char *cmake_program(const char *cache)
{
    const char *program = cmake_cached(cache, "CMAKE_COMMAND");
    return (char *)(path_is_file(program) ? program : "cmake");
}

char *cmake_setting(const char *name, const char *value)
{
    return (char *)intern_take(g_strconcat("-D", name, "=", value, NULL));
}

static char *read_cache(const char *folder, GError **error)
{
    return file_read(path_from(folder, CMAKE_CACHE_FILE), LIMIT_JSON_BYTES, NULL, error);
}

static Strings *command_for(const Twin *twin, const char *cache, const char *folder)
{
    Strings *command = g_ptr_array_new();
    strings_add_vector(command,
                       (char *[]){cmake_program(cache), "-Wno-dev", "--no-warn-unused-cli", "-G",
                                  (char *)cmake_cached(cache, "CMAKE_GENERATOR"),
                                  cmake_setting("FETCHCONTENT_FULLY_DISCONNECTED", "ON"), "-S",
                                  (char *)twin_path(twin, twin_site(twin)->source_folder), "-B",
                                  (char *)folder, NULL});
    return command;
}

static const char *plain_folder(const Twin *twin, guint options)
{
    g_autofree char *name = g_strdup_printf("plain-%u", options);
    return twin_own_path(twin, name);
}

/* The cache that the tree's toolchain gives with these options alone. Where the project demands
 * another, it has the entries up to there. */
static char *plain_cache(const Twin *twin, const char *cache, const char *folder,
                         const Strings *options, bool *is_whole, GError **error)
{
    g_autoptr(Strings) command = command_for(twin, cache, folder);
    static const char *const kept[] = {"CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER",
                                       "CMAKE_MAKE_PROGRAM", "CMAKE_TOOLCHAIN_FILE"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (*cmake_cached(cache, kept[i]))
            strings_add(command, cmake_setting(kept[i], cmake_cached(cache, kept[i])));
    /* Flags that the environment gave the tree are the user's too. */
    strings_add_vector(command, (char *[]){"-DCMAKE_C_FLAGS=", "-DCMAKE_CXX_FLAGS=", NULL});
    strings_add_all(command, options);
    g_auto(Output) output = {0};
    if (!twin_run(twin, twin_site(twin)->build_folder, command, &output, error))
        return NULL;
    if (is_whole)
        *is_whole = output.succeeded;
    g_autofree char *text = read_cache(folder, NULL);
    GString *plain = g_string_new(text);
    g_string_replace(plain, folder, twin_path(twin, twin_site(twin)->build_folder), 0);
    return g_string_free(plain, FALSE);
}

static bool plain_has_line(const char *plain, const char *line)
{
    g_autofree char *whole = g_strconcat("\n", line, "\n", NULL);
    return strstr(plain, whole) != NULL;
}

static bool plain_has_entry(const char *plain, const char *line)
{
    g_autofree char *start = g_strdup_printf("\n%.*s:", (int)strcspn(line, ":"), line);
    return strstr(plain, start) != NULL;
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
    if (text_matches(line, "^(?!CMAKE_|FIND_PACKAGE_|_)\\w+:INTERNAL="))
        return differences->is_plain_whole || plain_has_entry(plain, line) ||
                       text_matches(line, ":INTERNAL=(?i:on|off|yes|no)$")
                   ? differences->hidden
                   : NULL;
    bool is_option = text_matches(line, "^[^#/][^=]*:(BOOL|STRING|(FILE)?PATH|UNINITIALIZED)=");
    bool names_toolchain = text_matches(
        line, "^CMAKE_(\\w+_COMPILER\\w*|TOOLCHAIN_FILE|SYSROOT|SYSTEM_(NAME|PROCESSOR)):");
    if (!is_option || names_toolchain)
        return NULL;
    bool is_users = plain_has_entry(plain, line) || strstr(line, ":UNINITIALIZED=");
    return is_users ? differences->options : differences->absent;
}

static void add_differing(const char *cache, const char *plain, const Differences *differences)
{
    g_auto(GStrv) lines = g_strsplit_set(cache, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        Strings *list = plain_has_line(plain, *line) ? NULL : list_for(differences, plain, *line);
        if (list)
            strings_add_once(list, intern_take(g_strconcat("-D", *line, NULL)));
    }
}

/* A default may be computed from other options. CMake shows that when it forgets the entry, and
 * works it out again; in a folder that is configured already, this is quick. One entry may keep
 * another from being worked out, so all are tried until none is dropped. */
static bool drop_derived(const Twin *twin, const char *cache, Strings *options, GError **error)
{
    g_autoptr(Strings) forgotten = g_ptr_array_new();
    for (guint i = options->len, untried = i; options->len > 1 && untried-- > 0;) {
        i = (i > 0 ? i : options->len) - 1;
        const char *line = (const char *)options->pdata[i] + strlen("-D");
        if (g_str_has_prefix(line, "CMAKE_") || strstr(line, ":UNINITIALIZED="))
            continue;
        g_autoptr(Strings) trial = g_ptr_array_copy(options, NULL, NULL);
        const char *forget = intern_take(g_strdup_printf("-U%.*s", (int)strcspn(line, ":"), line));
        trial->pdata[i] = (char *)forget;
        strings_add_all(trial, forgotten);
        g_autofree char *plain =
            plain_cache(twin, cache, plain_folder(twin, 0), trial, NULL, error);
        if (!plain)
            return false;
        if (plain_has_line(plain, line)) {
            strings_add(forgotten, forget);
            g_ptr_array_remove_index(options, i);
            untried = options->len;
        }
    }
    return true;
}

static bool sets_flags(const char *option)
{
    return text_matches(option, "^-DCMAKE_(C|CXX)_FLAGS\\w*:");
}

/* Takes those words out of the option's value. */
static const char *without_words(const char *option, const char *words)
{
    const char *value = strchr(option, '=') + 1;
    g_autofree char *stripped = g_strstrip(g_strdup(words));
    g_autofree char *unwanted = g_strconcat(" ", stripped, " ", NULL);
    g_autoptr(GString) rest = g_string_new(NULL);
    g_string_printf(rest, " %s ", value);
    while (g_string_replace(rest, unwanted, " ", 1))
        continue;
    return intern_take(
        g_strdup_printf("%.*s%s", (int)(value - option), option, g_strstrip(rest->str)));
}

/* A configure with the other options starts with no flags, so those that it ends with are the
 * project's own. `first` is that with no option. */
static bool drop_projects_flags(const Twin *twin, const char *cache, const char *first,
                                Strings *options, GError **error)
{
    g_autoptr(Strings) others = g_ptr_array_new();
    EACH (const char, option, options)
        if (!sets_flags(option))
            strings_add(others, option);
    g_autofree char *plain =
        others->len == 0 || others->len == options->len
            ? g_strdup(first)
            : plain_cache(twin, cache, twin_own_path(twin, "no-flags"), others, NULL, error);
    for (guint i = options->len; plain && i-- > 0;) {
        const char *option = options->pdata[i];
        if (sets_flags(option) && plain_has_line(plain, option + strlen("-D"))) {
            g_ptr_array_remove_index(options, i);
        } else if (text_matches(option, "^-DCMAKE_(C|CXX)_FLAGS:")) {
            g_autofree char *name =
                g_strndup(option + strlen("-D"), strcspn(option, ":") - strlen("-D"));
            options->pdata[i] = (char *)without_words(option, cmake_cached(plain, name));
        }
    }
    return plain != NULL;
}

/* An option may bring further entries, which show their defaults only once it is given. The first
 * plain folder ends up configured with them all. */
static bool add_users_options(const Twin *twin, const char *cache, Strings *out, GError **error)
{
    g_autoptr(Strings) options = g_ptr_array_new();
    g_autoptr(Strings) absent = g_ptr_array_new();
    g_autoptr(Strings) hidden = g_ptr_array_new();
    Differences differences = {options, absent, hidden, false};
    g_autofree char *first = NULL;
    for (bool goes_on = true; goes_on;) {
        g_autofree char *plain = plain_cache(twin, cache, plain_folder(twin, options->len), options,
                                             &differences.is_plain_whole, error);
        if (!plain)
            return false;
        first = first ? first : g_strdup(plain);
        guint known = options->len;
        g_ptr_array_set_size(absent, 0);
        g_ptr_array_set_size(hidden, 0);
        add_differing(cache, plain, &differences);
        goes_on = absent->len + hidden->len > 0 && options->len > known;
    }
    strings_add_all(options, hidden);
    /* After a failure nearly all entries are absent, and are too many to try. */
    strings_add_all(differences.is_plain_whole ? options : out, absent);
    if (!drop_projects_flags(twin, cache, first, options, error) ||
        !drop_derived(twin, cache, options, error))
        return false;
    strings_add_all(out, options);
    g_autofree char *last =
        options->len ? plain_cache(twin, cache, plain_folder(twin, 0), options, NULL, error)
                     : g_strdup(first);
    return last != NULL;
}

/* The user's own toolchain file may set more than the machine. */
static const char *write_toolchain(const Twin *twin, const char *cache, GError **error)
{
    const Cross *cross = twin_site(twin)->cross;
    g_autofree char *c = cross_command(cross->c, cmake_cached(cache, "CMAKE_C_COMPILER_ARG1"), ";");
    g_autofree char *cxx =
        cross_command(cross->cxx, cmake_cached(cache, "CMAKE_CXX_COMPILER_ARG1"), ";");
    const char *users = cmake_cached(cache, "CMAKE_TOOLCHAIN_FILE");
    g_autoptr(GString) text = g_string_new("");
    if (*users)
        g_string_printf(text, "include([==[%s]==])\nunset(CMAKE_SYSROOT)\n", users);
    g_string_append_printf(text,
                           "set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_SYSTEM_PROCESSOR [==[%s]==])\n"
                           "set(CMAKE_C_COMPILER [==[%s]==])\nset(CMAKE_CXX_COMPILER [==[%s]==])\n",
                           cross->processor, c, cxx);
    /* Meson and Autoconf find that out by themselves. */
    if (cross->can_run)
        g_string_append(text, "set(CMAKE_CROSSCOMPILING FALSE)\n");
    const char *path = twin_own_path(twin, "toolchain.cmake");
    return file_write(path, text->str, text->len, error) ? path : NULL;
}

static bool forget_host(Twin *twin, const char *cache, GError **error)
{
    const Site *site = twin_site(twin);
    const char *script = twin_write_script(twin, "forget_host.bash", error);
    g_autofree char *unread = g_strdup_printf("%d", MIRROR_UNREAD);
    char *layout =
        path_below(site->source_folder, site->build_folder) ? "in-source" : "out-of-source";
    return script && twin_must_run(twin, site->build_folder,
                                   (char *[]){"bash", (char *)script, cmake_program(cache),
                                              (char *)plain_folder(twin, 0), unread, layout, NULL},
                                   error);
}

bool cmake_configure_for_cross(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    const char *folder = twin_path(twin, site->build_folder);
    g_autofree char *cache = read_cache(folder, error);
    const char *toolchain = cache ? write_toolchain(twin, cache, error) : NULL;
    g_autoptr(Strings) command = toolchain ? command_for(twin, cache, folder) : NULL;
    if (!command || !add_users_options(twin, cache, command, error))
        return false;
    strings_add(command, cmake_setting("CMAKE_TOOLCHAIN_FILE", toolchain));
    strings_add(command,
                cmake_setting("CMAKE_MAKE_PROGRAM", cmake_cached(cache, "CMAKE_MAKE_PROGRAM")));
    g_ptr_array_add(command, NULL);
    return forget_host(twin, cache, error) &&
           twin_must_run(twin, site->build_folder, (char *const *)command->pdata, error);
}
