#include "buildtree/description.h"

#include "base/paths.h"

#include <string.h>

Description *description_new(Arena *arena)
{
    Description *description = ARENA_NEW(arena, Description);
    *description = (Description){
        .arena = arena,
        .compiles = arena_list(arena),
        .libraries = arena_list(arena),
        .installed = arena_list(arena),
        .clients = arena_list(arena),
        .steps = arena_list(arena),
        .made = arena_list(arena),
        .failures = arena_list(arena),
        .links = arena_list(arena),
        .inputs = arena_table(arena, NULL, NULL),
        .installed_folders = arena_list(arena),
        .entered_folders = arena_list(arena),
        .config_headers = arena_list(arena),
    };
    return description;
}

const char *library_stem(const char *path)
{
    const char *name = path_name(path);
    const char *suffix = strstr(name, ".so") ? strstr(name, ".so") : strrchr(name, '.');
    return intern_take(g_strndup(path, suffix ? (size_t)(suffix - path) : strlen(path)));
}

static void *add_copy(Arena *arena, GPtrArray *list, const void *item, size_t bytes)
{
    void *copy = arena_copy(arena, item, bytes);
    g_ptr_array_add(list, copy);
    return copy;
}

Compile *description_add_compile(Description *description, const char *folder, bool is_cxx)
{
    Arena *arena = description->arena;
    Compile compile = {folder,
                       arena_list(arena),
                       arena_list(arena),
                       is_cxx,
                       .configuration = g_intern_static_string(""),
                       .links = arena_list(arena)};
    return add_copy(arena, description->compiles, &compile, sizeof compile);
}

void compile_add_source(Compile *compile, const char *path)
{
    strings_add(compile->sources, path_real(path));
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        strings_add(compile->links, path);
}

InstalledFile *description_add_installed(Description *description, const char *path,
                                         const char *destination)
{
    return add_copy(description->arena, description->installed, &(InstalledFile){path, destination},
                    sizeof(InstalledFile));
}

void description_add_library(Description *description, BuiltLibrary library)
{
    add_copy(description->arena, description->libraries, &library, sizeof library);
}

Strings *description_add_link(Description *description, const char *folder)
{
    BuildCommand link = {folder, arena_list(description->arena)};
    add_copy(description->arena, description->links, &link, sizeof link);
    return link.arguments;
}

ClientFlags *description_add_client(Description *description, const char *configuration,
                                    const char *library)
{
    ClientFlags client = {g_intern_string(configuration), g_intern_string(library), false,
                          arena_list(description->arena)};
    return add_copy(description->arena, description->clients, &client, sizeof client);
}

Step *description_add_step(Description *description, const char *name, StepKind kind)
{
    Arena *arena = description->arena;
    Step step = {g_intern_string(name), kind, arena_list(arena), arena_list(arena),
                 .prerequisites = arena_list(arena)};
    return add_copy(arena, description->steps, &step, sizeof step);
}

/* Paths and flags may hold any bytes, so they are kept as bytes and not as strings. */
static GVariant *pack_strings(const Strings *list)
{
    return g_variant_new_bytestring_array((const char *const *)list->pdata, list->len);
}

/* Opens the list whose type is `*type`, and moves that on to the next member of the tuple. */
static void open_next(GVariantBuilder *out, const GVariantType **type)
{
    g_variant_builder_open(out, *type);
    *type = g_variant_type_next(*type);
}

GVariant *description_pack(const Description *description)
{
    GVariantBuilder out;
    g_variant_builder_init(&out, G_VARIANT_TYPE(DESCRIPTION_TYPE));
    const GVariantType *type = g_variant_type_first(G_VARIANT_TYPE(DESCRIPTION_TYPE));
    open_next(&out, &type);
    EACH (const Compile, it, description->compiles)
        g_variant_builder_add(&out, "(^ay@aay@aay@aaybb^ay)", it->folder,
                              pack_strings(it->arguments), pack_strings(it->sources),
                              pack_strings(it->links), it->is_cxx, it->of_library,
                              it->configuration);
    g_variant_builder_close(&out);
    open_next(&out, &type);
    EACH (const BuiltLibrary, it, description->libraries)
        g_variant_builder_add(&out, "(^aybb^ay)", it->path, it->is_shared, it->is_installed,
                              it->configuration);
    g_variant_builder_close(&out);
    open_next(&out, &type);
    EACH (const InstalledFile, it, description->installed)
        g_variant_builder_add(&out, "(^ay^ay)", it->path, it->destination);
    g_variant_builder_close(&out);
    open_next(&out, &type);
    EACH (const ClientFlags, it, description->clients)
        g_variant_builder_add(&out, "(^ay^ayb@aay)", it->configuration, it->library,
                              it->is_alternative, pack_strings(it->flags));
    g_variant_builder_close(&out);
    open_next(&out, &type);
    EACH (const Step, it, description->steps)
        g_variant_builder_add(&out, "(^ayu@aay)", it->name, it->kind, pack_strings(it->outputs));
    g_variant_builder_close(&out);
    open_next(&out, &type);
    EACH (const MadeFile, it, description->made)
        g_variant_builder_add(&out, "(^ay^ay^ay)", it->path, it->text ? it->text : "",
                              it->original ? it->original : "");
    g_variant_builder_close(&out);
    open_next(&out, &type);
    EACH (const BuildCommand, it, description->links)
        g_variant_builder_add(&out, "(^ay@aay)", it->folder, pack_strings(it->arguments));
    g_variant_builder_close(&out);
    g_variant_builder_add_value(&out, pack_strings(description->installed_folders));
    g_variant_builder_add_value(&out, pack_strings(description->entered_folders));
    g_variant_builder_add_value(&out, pack_strings(description->config_headers));
    g_variant_builder_add(&out, "^ay", description->gap ? description->gap : "");
    return g_variant_builder_end(&out);
}

/* Releases `packed`. */
static void unpack_strings(GVariant *packed, Strings *out)
{
    g_autofree const char **words = g_variant_get_bytestring_array(packed, NULL);
    strings_add_vector(out, (char *const *)words);
    g_variant_unref(packed);
}

static void unpack_compiles(Description *description, GVariantIter *each)
{
    const char *folder = NULL;
    const char *configuration = NULL;
    GVariant *arguments = NULL;
    GVariant *sources = NULL;
    GVariant *links = NULL;
    gboolean is_cxx = FALSE;
    gboolean of_library = FALSE;
    while (g_variant_iter_next(each, "(^&ay@aay@aay@aaybb^&ay)", &folder, &arguments, &sources,
                               &links, &is_cxx, &of_library, &configuration)) {
        Compile *compile = description_add_compile(description, g_intern_string(folder), is_cxx);
        unpack_strings(arguments, compile->arguments);
        unpack_strings(sources, compile->sources);
        unpack_strings(links, compile->links);
        compile->of_library = of_library;
        compile->configuration = g_intern_string(configuration);
    }
}

static void unpack_made(Description *description, GVariantIter *each)
{
    const char *path = NULL;
    const char *text = NULL;
    const char *original = NULL;
    while (g_variant_iter_next(each, "(^&ay^&ay^&ay)", &path, &text, &original)) {
        MadeFile made = {g_intern_string(path),
                         *original ? NULL : arena_string(description->arena, text),
                         *original ? g_intern_string(original) : NULL};
        add_copy(description->arena, description->made, &made, sizeof made);
    }
}

Description *description_unpack(Arena *arena, GVariant *packed)
{
    Description *description = description_new(arena);
    g_autoptr(GVariantIter) compiles = NULL;
    g_autoptr(GVariantIter) libraries = NULL;
    g_autoptr(GVariantIter) installed = NULL;
    g_autoptr(GVariantIter) clients = NULL;
    g_autoptr(GVariantIter) steps = NULL;
    g_autoptr(GVariantIter) made = NULL;
    g_autoptr(GVariantIter) links = NULL;
    Strings *const lists[] = {description->installed_folders, description->entered_folders,
                              description->config_headers};
    GVariant *packed_lists[G_N_ELEMENTS(lists)];
    const char *text = NULL;
    g_variant_get(
        packed,
        "(a(ayaayaayaaybbay)a(aybbay)a(ayay)a(ayaybaay)a(ayuaay)a(ayayay)a(ayaay)@aay@aay@aay^&ay)",
        &compiles, &libraries, &installed, &clients, &steps, &made, &links, &packed_lists[0],
        &packed_lists[1], &packed_lists[2], &text);
    description->gap = *text ? g_intern_string(text) : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        unpack_strings(packed_lists[i], lists[i]);
    unpack_compiles(description, compiles);
    unpack_made(description, made);
    const char *configuration = NULL;
    for (gboolean is_shared, is_installed; g_variant_iter_next(
             libraries, "(^&aybb^&ay)", &text, &is_shared, &is_installed, &configuration);)
        description_add_library(description,
                                (BuiltLibrary){g_intern_string(text), is_shared, is_installed,
                                               g_intern_string(configuration)});
    for (const char *destination;
         g_variant_iter_next(installed, "(^&ay^&ay)", &text, &destination);)
        description_add_installed(description, g_intern_string(text), g_intern_string(destination));
    GVariant *words = NULL;
    const char *library = NULL;
    for (gboolean is_alternative; g_variant_iter_next(clients, "(^&ay^&ayb@aay)", &text, &library,
                                                      &is_alternative, &words);) {
        ClientFlags *client = description_add_client(description, text, library);
        client->is_alternative = is_alternative;
        unpack_strings(words, client->flags);
    }
    for (guint32 kind; g_variant_iter_next(steps, "(^&ayu@aay)", &text, &kind, &words);)
        unpack_strings(words, description_add_step(description, text, kind)->outputs);
    while (g_variant_iter_next(links, "(^&ay@aay)", &text, &words))
        unpack_strings(words, description_add_link(description, g_intern_string(text)));
    return description;
}
