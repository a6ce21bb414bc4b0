#include "package/pkgconfig.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/words.h"
#include "buildtree/command.h"

#include <string.h>

enum {
    LONGEST_VALUE = 1 << 20
};

static char *substitute(GHashTable *values, const char *text)
{
    GString *out = g_string_new("");
    for (const char *open;
         (open = strstr(text, "${")) && strchr(open, '}') && out->len < LONGEST_VALUE;
         text = strchr(open, '}') + 1) {
        g_autofree char *name = g_strdup_printf("%.*s=", (int)strcspn(open + 2, "}"), open + 2);
        const char *value = g_hash_table_lookup(values, name);
        g_string_append(g_string_append_len(out, text, open - text), value ? value : "");
    }
    return g_strstrip(g_string_free(g_string_append(out, text), FALSE));
}

/* Variables are kept as "name=", and keywords as "name:" in lower case. */
static GHashTable *read_values(const char *path, GError **error)
{
    g_autofree char *raw = file_read_text(path, LIMIT_CONTRACT_BYTES, NULL, error);
    if (!raw)
        return NULL;
    g_autoptr(GString) text = g_string_new(skip_byte_order_mark(raw));
    g_string_replace(text, "\r", "", 0);
    g_string_replace(text, "\\\n", " ", 0);
    GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(values, g_strdup("pcfiledir="), g_strdup(path_folder(path)));
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        (*line)[strcspn(*line, "#")] = '\0';
        size_t length = strcspn(*line, ":=");
        char sign = (*line)[length];
        g_autofree char *name = g_strstrip(sign == ':' ? g_ascii_strdown(*line, (gssize)length)
                                                       : g_strndup(*line, length));
        if (sign)
            g_hash_table_insert(values, g_strdup_printf("%s%c", name, sign),
                                substitute(values, *line + length + 1));
    }
    return values;
}

const char *pkgconfig_version(const char *path)
{
    g_autoptr(GHashTable) values = read_values(path, NULL);
    return values ? g_intern_string(g_hash_table_lookup(values, "version:")) : NULL;
}

static char **search_path(const char *sysroot)
{
    const char *own = g_getenv("PKG_CONFIG_PATH");
    g_autofree char *list =
        g_strdup_printf("%1$s:%2$s/usr/local/lib/pkgconfig:%2$s/usr/lib/" ABICHECK_HOST
                        "/pkgconfig:%2$s/usr/lib/pkgconfig:%2$s/usr/share/pkgconfig",
                        own ? own : "", sysroot ? sysroot : "");
    return g_strsplit(list, ":", -1);
}

static const char *find_package(const char *file, const char *beside, const char *sysroot)
{
    g_autoptr(Strings) folders = g_ptr_array_new();
    g_auto(GStrv) path = search_path(sysroot);
    strings_add(folders, path_folder(beside));
    strings_add(folders, path_from(path_from(NULL, path_folder(beside)), "../../share/pkgconfig"));
    strings_add_vector(folders, path);
    EACH (const char, folder, folders)
        if (*folder && folder_has(folder, file))
            return path_from(path_from(NULL, folder), file);
    return NULL;
}

typedef struct {
    Arena *arena;
    const char *sysroot;
    GPtrArray *closure;
    GHashTable *names;
} Walk;

static void add(Walk *walk, Loaded loaded)
{
    if (g_hash_table_add(walk->names, (void *)loaded.name))
        g_ptr_array_add(walk->closure, arena_copy(walk->arena, &loaded, sizeof loaded));
}

/* A policy names shared libraries, and an archive brings in the same code. */
static const char *as_shared(const char *file)
{
    return g_str_has_suffix(file, ".a")
               ? intern_take(g_strdup_printf("%.*s.so", (int)strlen(file) - 2, file))
               : file;
}

static bool add_libraries(Walk *walk, const Loaded *package, const char *line, GError **error)
{
    g_autoptr(Strings) written = g_ptr_array_new();
    if (!command_split(line ? line : "", written, error)) {
        g_prefix_error(error, "%s: ", package->path);
        return false;
    }
    g_autoptr(Strings) words = g_ptr_array_new();
    EACH (const char, word, written) {
        g_auto(GStrv) parts = g_strsplit(word, ",", g_str_has_prefix(word, "-Wl,") ? -1 : 1);
        strings_add_vector(words, parts);
    }
    EACH (const char, word, words) {
        bool apart = word_index > 0 && strcmp(words->pdata[word_index - 1], "-l") == 0;
        const char *name = apart ? word : g_str_has_prefix(word, "-l") ? word + 2 : NULL;
        if (name && *name)
            add(walk, (Loaded){intern_take(g_strconcat("-l", name, NULL)), package->path,
                               *name == ':' ? as_shared(name + 1)
                                            : intern_take(g_strconcat("lib", name, ".so", NULL)),
                               package});
        else if (*word != '-' && g_regex_match_simple("\\.(a|so(\\.\\d+)*)$", word, G_REGEX_RAW, 0))
            add(walk, (Loaded){g_intern_string(path_name(word)), package->path,
                               as_shared(path_name(word)), package});
    }
    return true;
}

static void add_required(Walk *walk, const Loaded *package, const char *line)
{
    g_autoptr(GRegex) constraint = g_regex_new("\\s*[<>=!]=?\\s*[^\\s,]+", G_REGEX_RAW, 0, NULL);
    g_autofree char *plain =
        g_regex_replace_literal(constraint, line ? line : "", -1, 0, "", 0, NULL);
    g_auto(GStrv) names = g_strsplit_set(plain, " \t,", -1);
    for (char **name = names; *name; name++) {
        const char *file = intern_take(g_strconcat(*name, ".pc", NULL));
        if (**name)
            add(walk,
                (Loaded){file, find_package(file, package->path, walk->sysroot), NULL, package});
    }
}

GPtrArray *pkgconfig_closure(Arena *arena, const char *path, const char *sysroot, GError **error)
{
    Walk walk = {arena, sysroot, arena_list(arena), arena_table(arena, NULL, NULL)};
    add(&walk, (Loaded){g_intern_string(path_name(path)), path_from(NULL, path), NULL, NULL});
    EACH (const Loaded, package, walk.closure) {
        if (package->soname || !package->path)
            continue;
        g_autoptr(GHashTable) values = read_values(package->path, error);
        if (values && !g_hash_table_contains(values, "name:") &&
            !g_hash_table_contains(values, "libs:") &&
            !g_hash_table_contains(values, "libs.private:") &&
            !g_hash_table_contains(values, "requires:"))
            return fail_null(error, "%s: not a pkg-config file", package->path);
        if (!values ||
            !add_libraries(&walk, package, g_hash_table_lookup(values, "libs:"), error) ||
            !add_libraries(&walk, package, g_hash_table_lookup(values, "libs.private:"), error))
            return NULL;
        add_required(&walk, package, g_hash_table_lookup(values, "requires:"));
        add_required(&walk, package, g_hash_table_lookup(values, "requires.private:"));
    }
    return walk.closure;
}

/* The folder as it lies now, wherever the package that names it was unpacked. */
static const char *relocated(const char *folder, const char *file, const char *prefix,
                             const Strings *roots)
{
    const char *below = path_below(folder, prefix && *prefix ? path_from("/", prefix) : "/usr");
    bool is_own = false;
    EACH (const char, root, roots)
        is_own |= path_below(file, root) != NULL;
    for (const char *base = path_folder(file); below && strcmp(base, "/") != 0;
         base = path_folder(base))
        if (*below && folder_has(base, below))
            return path_from(base, below);
    EACH (const char, root, roots)
        if (is_own && folder_has(root, folder + 1))
            return path_from(root, folder + 1);
    return folder;
}

static void add_own_cflags(GHashTable *values, const char *path, const Strings *roots, Strings *out)
{
    const char *line = g_hash_table_lookup(values, "cflags:");
    g_autoptr(Strings) words = g_ptr_array_new();
    command_split(line ? line : "", words, NULL);
    EACH (const char, word, words) {
        const char *before = word_index ? words->pdata[word_index - 1] : "";
        const char *folder = is_one_of(before, "-I -isystem") ? word
                             : g_str_has_prefix(word, "-I/")  ? word + 2
                                                              : NULL;
        folder = folder ? relocated(path_from("/", folder), path,
                                    g_hash_table_lookup(values, "prefix="), roots)
                        : NULL;
        if (folder)
            strings_add_once(out, intern_take(g_strconcat("-I", folder, NULL)));
        else if (g_str_has_prefix(word, "-D") && word[2])
            strings_add_once(out, word);
    }
}

void pkgconfig_add_cflags(const char *path, const Strings *roots, Strings *out)
{
    g_autoptr(Arena) arena = arena_new();
    Walk walk = {arena, NULL, arena_list(arena), arena_table(arena, NULL, NULL)};
    add(&walk, (Loaded){g_intern_string(path_name(path)), path, NULL, NULL});
    EACH (const Loaded, package, walk.closure) {
        g_autoptr(GHashTable) values = package->path ? read_values(package->path, NULL) : NULL;
        if (!values)
            continue;
        add_own_cflags(values, package->path, roots, out);
        add_required(&walk, package, g_hash_table_lookup(values, "requires:"));
        add_required(&walk, package, g_hash_table_lookup(values, "requires.private:"));
    }
}

void pkgconfig_list_folders(Strings *folders, Strings *files)
{
    g_auto(GStrv) path = search_path(NULL);
    g_autoptr(Strings) none = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (char **place = path; *place; place++) {
        g_autoptr(Strings) names =
            path_is_folder(*place) ? folder_entries(*place) : g_ptr_array_new();
        EACH (const char, name, names) {
            const char *file = path_from(path_from(NULL, *place), name);
            g_autoptr(GHashTable) values =
                g_str_has_suffix(name, ".pc") &&
                        g_hash_table_add(seen, (void *)g_intern_string(name))
                    ? read_values(file, NULL)
                    : NULL;
            g_autoptr(Strings) flags = g_ptr_array_new();
            if (values)
                add_own_cflags(values, file, none, flags);
            EACH (const char, flag, flags)
                if (flag[1] == 'I') {
                    strings_add(folders, flag + 2);
                    strings_add(files, file);
                }
        }
    }
}
