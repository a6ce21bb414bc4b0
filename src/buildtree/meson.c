/* Meson is run again in the twin, with the options and compilers that the tree has stored. Its
 * compilation database has each source's own command, and its introspection files the rest. */
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "buildtree/command.h"
#include "buildtree/database.h"
#include "buildtree/dry_install.h"
#include "buildtree/system.h"

#include <string.h>

#define FLAG_OPTIONS "c_args cpp_args c_link_args cpp_link_args"

static bool locate(Site *site, GError **error)
{
    const char *path = path_from(site->build_folder, "meson-info/meson-info.json");
    g_autoptr(json_t) info = json_read(path, error);
    if (!info)
        return false;
    const char *source = json_text(json_object_get(info, "directories"), "source");
    const char *build = json_text(json_object_get(info, "directories"), "build");
    if (json_is_true(json_object_get(info, "error")))
        return fail(error, "%s: Meson did not finish configuring; run it again",
                    site->build_folder);
    if (!source || !build)
        return fail(error, "%s: names no source folder; configure the tree again", path);
    if (path_real(build) != site->build_folder)
        return fail(error,
                    "%s: a copy of the tree in %s, whose sources it still names\n"
                    "  set up a new build folder for the sources where they are now",
                    site->build_folder, build);
    site->source_folder = path_real(source);
    return true;
}

static json_t *introspect(const Twin *twin, const char *topic, GError **error)
{
    g_autofree char *path =
        g_strdup_printf("%s/meson-info/intro-%s.json", twin_site(twin)->build_folder, topic);
    return twin_read_json(twin, path, error);
}

static void add_libraries(const json_t *targets, Description *description)
{
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    size_t index = 0;
    const json_t *target = NULL;
    json_array_foreach (targets, index, target) {
        const char *file =
            json_string_value(json_array_get(json_object_get(target, "filename"), 0));
        bool is_shared = g_strcmp0(json_text(target, "type"), "shared library") == 0;
        if (!file || !(is_shared || g_strcmp0(json_text(target, "type"), "static library") == 0))
            continue;
        bool is_installed = json_is_true(json_object_get(target, "installed"));
        description_add_library(description,
                                (BuiltLibrary){library_stem(file), is_shared, is_installed, ""});
        size_t i = 0;
        size_t j = 0;
        const json_t *group = NULL;
        const json_t *source = NULL;
        json_array_foreach (json_object_get(target, "target_sources"), i, group)
            json_array_foreach (json_object_get(group, "sources"), j, source)
                if (is_installed)
                    g_hash_table_add(sources, (void *)path_real(json_string_value(source)));
    }
    EACH (Compile, compile, description->compiles)
        compile->of_library = g_hash_table_contains(sources, compile->sources->pdata[0]);
}

static const BuiltLibrary *library_at(const Description *description, const char *path)
{
    EACH (const BuiltLibrary, library, description->libraries)
        if (path_role(path) == ROLE_LIBRARY && library->path == library_stem(path) &&
            library->is_shared == !g_str_has_suffix(path, ".a"))
            return library;
    return NULL;
}

static bool add_links(const Twin *twin, const BuildCommand *ninja, Description *description,
                      GError **error)
{
    g_autoptr(Strings) list = g_ptr_array_new();
    strings_add_vector(list, (char *[]){"ninja", "-t", "compdb", "-x", "c_LINKER", "cpp_LINKER",
                                        "STATIC_LINKER", "c_LINKER_RSP", "cpp_LINKER_RSP",
                                        "STATIC_LINKER_RSP", NULL});
    g_auto(Output) output = {0};
    g_autoptr(json_t) links = twin_run(twin, ninja->folder, list, &output, error)
                                  ? json_parse("ninja", output.out, strlen(output.out), error)
                                  : NULL;
    size_t index = 0;
    const json_t *link = NULL;
    json_array_foreach (links, index, link) {
        const BuiltLibrary *library =
            library_at(description, path_from(ninja->folder, json_text(link, "output")));
        if (!library)
            continue;
        if (!command_split(json_text(link, "command"),
                           description_add_link(description, ninja->folder), error))
            return false;
        Step *step = description_add_step(description, json_text(link, "output"), STEP_OF_LINKER);
        step->command = *ninja;
        step->goal = step->name;
    }
    return links != NULL;
}

/* Ninja lists each file that it can make, as "PATH: RULE". */
static bool add_steps(const Twin *twin, Description *description, GError **error)
{
    const char *folder = twin_site(twin)->build_folder;
    Strings *ninja = arena_list(description->arena);
    strings_add_vector(ninja, (char *[]){"ninja", "-k", "0", "-v", NULL});
    g_autoptr(Strings) list = g_ptr_array_new();
    strings_add_vector(list, (char *[]){"ninja", "-t", "targets", "all", NULL});
    g_auto(Output) output = {0};
    if (!twin_run(twin, folder, list, &output, error))
        return false;
    for (char *rest = output.out, *line; (line = strsep(&rest, "\n"));) {
        char *rule = strstr(line, ": CUSTOM_COMMAND");
        if (!rule || g_str_has_prefix(line, "meson-"))
            continue;
        *rule = '\0';
        Step *step = description_add_step(description, line, STEP_BY_OUTPUTS);
        strings_add(step->outputs, path_from(folder, line));
        step->command = (BuildCommand){folder, ninja};
        step->goal = step->name;
    }
    return output.succeeded ? add_links(twin, &(BuildCommand){folder, ninja}, description, error)
                            : fail(error, "%s", build_complaint(&output));
}

/* The words of the first compiler that any target has for the language, or NULL. */
static const json_t *compiler_of(const json_t *targets, const char *language)
{
    size_t i = 0;
    size_t j = 0;
    const json_t *target = NULL;
    const json_t *group = NULL;
    json_array_foreach (targets, i, target)
        json_array_foreach (json_object_get(target, "target_sources"), j, group)
            if (g_strcmp0(json_text(group, "language"), language) == 0)
                return json_object_get(group, "compiler");
    return NULL;
}

/* The same as one line for a shell. */
static const char *compiler_line(const json_t *targets, const char *language)
{
    GString *line = g_string_new("");
    const json_t *words = compiler_of(targets, language);
    size_t index = 0;
    const json_t *word = NULL;
    json_array_foreach (words, index, word)
        g_string_append_printf(line, " %s", intern_take(g_shell_quote(json_string_value(word))));
    return intern_take(g_string_free(line, FALSE));
}

static void append_compiler(GString *text, const char *language, const Strings *compiler,
                            const json_t *targets)
{
    g_autofree char *list = cross_command(compiler, compiler_line(targets, language), "', '");
    g_string_append_printf(text, "%s = ['%s']\n", language, list);
}

/* An item of the build options, as -DNAME=VALUE. */
static const char *option_setting(const json_t *option)
{
    const json_t *value = json_object_get(option, "value");
    g_autofree char *written = json_dumps(value, JSON_ENCODE_ANY);
    return intern_take(g_strconcat("-D", json_text(option, "name"), "=",
                                   json_is_string(value) ? json_string_value(value) : written,
                                   NULL));
}

/* Their properties hold for the target too. Meson lists them as ['a.ini', 'b.ini']. */
static void add_native_files(const Twin *twin, const char *option, Strings *command)
{
    g_autoptr(GKeyFile) line = g_key_file_new();
    const char *path = path_from(twin_site(twin)->build_folder, "meson-private/cmd_line.txt");
    g_key_file_load_from_file(line, twin_path(twin, path), G_KEY_FILE_NONE, NULL);
    g_autofree char *list = g_key_file_get_value(line, "properties", "native_file", NULL);
    g_autoptr(GVariant) files =
        list ? g_variant_parse(G_VARIANT_TYPE_STRING_ARRAY, list, NULL, NULL, NULL) : NULL;
    g_autofree const char **names = files ? g_variant_get_strv(files, NULL) : NULL;
    for (const char **name = names; name && *name; name++)
        strings_add(command, intern_take(g_strconcat(option, "=", *name, NULL)));
}

/* Meson repeats the options of the tree's command line, but not those of its environment or of a
 * native file. A subproject's are left alone, as its parent may choose them by the machine. */
static bool configure_for_cross(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    const Cross *cross = site->cross;
    g_autoptr(GString) text = g_string_new("[binaries]\npkgconfig = 'pkg-config'\n");
    g_autoptr(json_t) targets = introspect(twin, "targets", error);
    if (!targets)
        return false;
    append_compiler(text, "c", cross->c, targets);
    append_compiler(text, "cpp", cross->cxx, targets);
    g_string_append_printf(text,
                           "ar = 'ar'\n[host_machine]\nsystem = 'linux'\ncpu_family = '%s'\n"
                           "cpu = '%s'\nendian = '%s'\n",
                           cross->family, cross->processor,
                           cross->abi->big_endian ? "big" : "little");
    const char *file = twin_own_path(twin, "cross.ini");
    g_autoptr(json_t) options = introspect(twin, "buildoptions", error);
    if (!options || !file_write(file, text->str, text->len, error) ||
        !twin_pose_as_target(twin, error))
        return false;
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add_vector(command, (char *[]){"meson", "setup", "--wipe", NULL});
    /* A project may skip its tests in a cross build. */
    char *kind = twin_is_native(twin) ? "--native-file" : "--cross-file";
    add_native_files(twin, kind, command);
    strings_add_vector(command,
                       (char *[]){kind, (char *)file, (char *)twin_path(twin, site->build_folder),
                                  (char *)twin_path(twin, site->source_folder), NULL});
    size_t index = 0;
    const json_t *option = NULL;
    json_array_foreach (options, index, option) {
        const char *name = json_text(option, "name");
        if ((g_strcmp0(json_text(option, "section"), "user") == 0 && !strchr(name, ':')) ||
            is_one_of(name, FLAG_OPTIONS " c_std cpp_std b_ndebug buildtype debug optimization "
                                         "default_library"))
            strings_add(command, cross_option(option_setting(option)));
    }
    g_ptr_array_add(command, NULL);
    return twin_must_run(twin, site->build_folder, (char *const *)command->pdata, error);
}

/* Of the first configure's environment, the compilers and their flags are repeated. */
static bool configure_for_revision(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    g_autoptr(json_t) targets = introspect(twin, "targets", error);
    g_autoptr(json_t) options = targets ? introspect(twin, "buildoptions", error) : NULL;
    if (!options || !twin_take_revision(twin, error))
        return false;
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add(command, "env");
    if (compiler_of(targets, "c"))
        strings_add(command, intern_take(g_strconcat("CC=", compiler_line(targets, "c"), NULL)));
    if (compiler_of(targets, "cpp"))
        strings_add(command, intern_take(g_strconcat("CXX=", compiler_line(targets, "cpp"), NULL)));
    strings_add_vector(command, (char *[]){"meson", "setup", "--wipe",
                                           (char *)twin_path(twin, site->build_folder),
                                           (char *)twin_path(twin, site->source_folder), NULL});
    size_t index = 0;
    const json_t *option = NULL;
    json_array_foreach (options, index, option)
        if (is_one_of(json_text(option, "name"), FLAG_OPTIONS) &&
            json_array_size(json_object_get(option, "value")) > 0)
            strings_add(command, option_setting(option));
    g_ptr_array_add(command, NULL);
    return twin_must_run(twin, site->build_folder, (char *const *)command->pdata, error);
}

static bool describe(Twin *twin, Description *description, GError **error)
{
    const Site *site = twin_site(twin);
    if (!twin_must_run(twin, site->build_folder,
                       (char *[]){"meson", "setup", "--reconfigure",
                                  (char *)twin_path(twin, site->build_folder),
                                  (char *)twin_path(twin, site->source_folder), NULL},
                       error))
        return false;
    const char *path = path_from(site->build_folder, DATABASE_FILE);
    g_autofree char *commands = twin_read(twin, path, error);
    g_autoptr(json_t) targets = commands ? introspect(twin, "targets", error) : NULL;
    if (!targets || !database_parse(description, path, commands, error))
        return false;
    add_libraries(targets, description);
    return add_steps(twin, description, error);
}

/* Before version 1.1, only a dry run shows what install_subdir leaves out. It lists the folders
 * first, and then stops at a library that is not built. */
static void add_installed_folder(const char *preview, const char *folder, const char *stage,
                                 Description *description)
{
    g_autofree char *start = g_strconcat("Installing ", folder, "/", NULL);
    g_autofree char *middle = g_strconcat(" to ", stage, NULL);
    g_auto(GStrv) lines = g_strsplit(preview, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *to = g_str_has_prefix(*line, start) ? strstr(*line, middle) : NULL;
        if (!to)
            continue;
        *to = '\0';
        const char *path = g_intern_string(*line + strlen("Installing "));
        description_add_installed(description, path,
                                  path_from(path_from("/", to + strlen(middle)), path_name(path)));
    }
}

/* Adds the headers that a text names. For a call, `scripts` gets the other files that it names. */
static void add_named_headers(const Twin *twin, const char *folder, const char *text,
                              Strings *scripts, Description *description)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n\"',;()[]", -1);
    for (char **word = words; *word; word++) {
        /* What follows a variable is relative to some folder. */
        const char *variable = strrchr(*word, '$');
        const char *name =
            variable && strchr(variable, '/') ? strchr(variable, '/') + 1 : *word + (**word == '/');
        bool is_header = role_is_header(path_role(name));
        const char *const bases[] = {folder, twin_site(twin)->source_folder,
                                     twin_site(twin)->build_folder};
        for (size_t i = 0; *name && i < G_N_ELEMENTS(bases); i++) {
            const char *path = path_from(bases[i], name);
            if (is_header)
                install_add_mentioned(twin, strchr(path_name(path), '*') ? path_folder(path) : path,
                                      description);
            else if (scripts && path_is_file(path))
                strings_add_once(scripts, path);
        }
    }
}

/* Meson cannot say what an install script does, so it is taken to install the headers that it or
 * its call names. */
static bool add_scripts_headers(const Twin *twin, Description *description, GError **error)
{
    g_autoptr(json_t) files = introspect(twin, "buildsystem_files", error);
    size_t index = 0;
    const json_t *file = NULL;
    json_array_foreach (files, index, file) {
        const char *path = json_string_value(file);
        g_autofree char *text =
            g_str_has_suffix(path, "meson.build") ? twin_read(twin, path, NULL) : NULL;
        g_autoptr(Strings) scripts = g_ptr_array_new();
        for (const char *at = text; at && (at = strstr(at, "add_install_script")); at++) {
            const char *end = strstr(at, ")\n");
            g_autofree char *call = end ? g_strndup(at, (size_t)(end - at)) : g_strdup(at);
            add_named_headers(twin, path_folder(path), call, scripts, description);
        }
        EACH (const char, script, scripts) {
            g_autofree char *code = twin_read(twin, script, NULL);
            add_named_headers(twin, path_folder(path), code ? code : "", NULL, description);
        }
    }
    return files != NULL;
}

static bool list_installed(Twin *twin, Description *description, GError **error)
{
    g_autoptr(json_t) installed = introspect(twin, "installed", error);
    const char *stage = twin_stage(twin);
    g_autoptr(Strings) dry_run = g_ptr_array_new();
    strings_add_vector(dry_run, (char *[]){"meson", "install", "--no-rebuild", "--dry-run",
                                           "--destdir", (char *)stage, NULL});
    g_auto(Output) preview = {0};
    const char *path = NULL;
    const json_t *destination = NULL;
    g_ptr_array_set_size(description->installed, 0);
    json_object_foreach (installed, path, destination) {
        if (!g_path_is_absolute(path) || !json_is_string(destination))
            continue;
        if (!path_is_folder(twin_path(twin, path)))
            description_add_installed(description, path_from("/", path),
                                      path_from("/", json_string_value(destination)));
        else if (preview.out ||
                 twin_run(twin, twin_site(twin)->build_folder, dry_run, &preview, error))
            add_installed_folder(preview.out, path_from("/", path), stage, description);
        else
            return false;
    }
    return installed && add_scripts_headers(twin, description, error);
}

static const char *const left_out[] = {".ninja_*", "*.ninja", "meson-logs", DATABASE_FILE, NULL};

const BuildSystem meson_system = {
    "Meson",  left_out,      locate, configure_for_cross, configure_for_revision,
    describe, list_installed};
