#include "binary/reader.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "binary/expander.h"
#include "binary/export_types.h"
#include "binary/index.h"
#include "binary/locate.h"
#include "binary/omitted.h"
#include "binary/system_files.h"

#include <string.h>

typedef struct {
    const BinaryRequest *request;
    Model *model;
    Machine machine;
    Arena *arena; /* open files and indexes */
    Expander *expander;
    GHashTable *opened; /* stub -> its definition */
    GPtrArray *images;  /* Image */
    Strings *looked;
} Reader;

typedef struct {
    Dwarf *dwarf;
    Index index;
} Image;

FileKind binary_file_kind(const char *path, GError **error)
{
    Content content = file_content(path, error);
    return content == CONTENT_TEXT          ? FILE_IS_TEXT
           : content == CONTENT_UNSUPPORTED ? FILE_IS_UNSUPPORTED
                                            : FILE_IS_BINARY;
}

bool binary_is_linker_script(const char *path)
{
    g_autofree char *text = file_content(path, NULL) == CONTENT_UNSUPPORTED
                                ? file_read(path, 1 << 16, NULL, NULL)
                                : NULL;
    return text && text_is_linker_script(text);
}

const char *binary_behind_script(const char *path, GError **error)
{
    g_autofree char *text = file_read(path, 1 << 16, NULL, error);
    const char *list = text ? strstr(text, "GROUP") : NULL;
    list = list || !text ? list : strstr(text, "INPUT");
    g_auto(GStrv) words = g_strsplit_set(list ? list : "", " \t\r\n(),\"", -1);
    /* In an unpacked package, an absolute path starts at the package's root. */
    const char *usr = strstr(path_from(NULL, path), "/usr/");
    g_autofree char *root =
        g_strndup(path_from(NULL, path), usr ? (size_t)(usr - path_from(NULL, path)) : 0);
    for (char **word = words; *word; word++) {
        g_autofree char *rooted = g_strconcat(root, *word, NULL);
        const char *places[] = {path_from(path_folder(path_from(NULL, path)), path_name(*word)),
                                **word == '/' ? rooted : ""};
        for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
            if (path_is_file(places[i]) && binary_file_kind(places[i], NULL) == FILE_IS_BINARY)
                return g_intern_string(places[i]);
    }
    return text ? fail_null(error,
                            "%s: a linker script, and no library that it names is there\n  give "
                            "the library itself",
                            path)
                : NULL;
}

static bool die_at(const Reader *reader, const Image *likely, void *address, Dwarf_Die *die)
{
    if (likely && dwarf_die_addr_die(likely->dwarf, address, die))
        return true;
    EACH (const Image, image, reader->images)
        if (dwarf_die_addr_die(image->dwarf, address, die))
            return true;
    reader->expander->problem = "a debug entry cannot be found again";
    return false;
}

static bool is_hidden(const Reader *reader, Dwarf_Die *die)
{
    const Visibility *visibility = reader->request->visibility;
    if (!visibility || dwarf_tag(die) == DW_TAG_enumeration_type)
        return false;
    const char *path = expander_place(reader->expander, die).file;
    return visibility_hides(visibility, path) && (!file_is_of_system(path, die, visibility) ||
                                                  path_matches_any(path, visibility->internal));
}

static int tag_of(TypeKind kind)
{
    return kind == TYPE_STRUCT  ? DW_TAG_structure_type
           : kind == TYPE_UNION ? DW_TAG_union_type
                                : DW_TAG_enumeration_type;
}

/* A unit that only declares a type means the definition that clients can see, if there is one. */
static bool find_visible_definition(const Reader *reader, const Stub *stub, Dwarf_Die *die)
{
    if (stub->die)
        return die_at(reader, NULL, stub->die, die) && !is_hidden(reader, die);
    EACH (const Image, image, reader->images) {
        const GPtrArray *dies =
            stub->type->name ? g_hash_table_lookup(image->index.definitions, stub->type->name)
                             : NULL;
        for (guint i = 0; dies && i < dies->len; i++)
            if (die_at(reader, image, dies->pdata[i], die) &&
                dwarf_tag(die) == tag_of(stub->type->kind) && !is_hidden(reader, die))
                return true;
    }
    return false;
}

/* Opening one stub may bring more. A hidden type stays a declaration, as it is for clients. */
static void open_stubs(Reader *reader)
{
    const GArray *stubs = reader->expander->stubs;
    for (guint i = 0; i < stubs->len && !reader->expander->problem; i++) {
        Stub stub = g_array_index(stubs, Stub, i);
        Dwarf_Die die;
        if (find_visible_definition(reader, &stub, &die))
            g_hash_table_insert(reader->opened, stub.type,
                                expand_type(reader->expander, &die, stub.alias));
    }
}

/* A private type that is passed or returned by value is part of the interface all the same. */
static bool open_passed_stubs(Reader *reader, guint *next_type)
{
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    const GPtrArray *types = reader->model->types;
    for (; *next_type < types->len; ++*next_type) {
        const Type *function = types->pdata[*next_type];
        for (uint32_t i = 0; function->kind == TYPE_FUNCTION && i <= function->count; i++)
            g_hash_table_add(passed,
                             (void *)type_core(i < function->count ? function->members[i].type
                                                                   : function->target));
    }
    const GArray *stubs = reader->expander->stubs;
    bool any = false;
    for (guint i = 0; i < stubs->len; i++) {
        Stub stub = g_array_index(stubs, Stub, i);
        Dwarf_Die die;
        if (stub.die && g_hash_table_contains(passed, stub.type) &&
            !g_hash_table_contains(reader->opened, stub.type) &&
            die_at(reader, NULL, stub.die, &die)) {
            g_hash_table_insert(reader->opened, stub.type,
                                expand_type(reader->expander, &die, stub.alias));
            any = true;
        }
    }
    return any;
}

static void replace_stub(const Reader *reader, Type **type)
{
    Type *definition =
        *type && (*type)->incomplete ? g_hash_table_lookup(reader->opened, *type) : NULL;
    if (definition)
        *type = definition;
}

static void link_definitions(Reader *reader)
{
    guint next_type = 0;
    do
        open_stubs(reader);
    while (open_passed_stubs(reader, &next_type));
    EACH (Type, type, reader->model->types) {
        EACH (const Image, image, reader->images)
            type->opaque_in_some_unit |=
                type_is_record(type) && type->name &&
                g_hash_table_contains(image->index.opaque_tags, type->name);
        replace_stub(reader, &type->target);
        for (uint32_t i = 0; type->kind == TYPE_FUNCTION && i < type->count; i++)
            replace_stub(reader, &type->members[i].type);
    }
}

/* A tag that some unit defines is known, or else private. C cannot declare a struct with no tag
 * and not define it. */
static bool may_be_omitted(const Reader *reader, const char *tag)
{
    bool omitted = !tag;
    for (guint i = 0; tag && i < reader->images->len; i++) {
        const Index *index = &((const Image *)reader->images->pdata[i])->index;
        if (g_hash_table_contains(index->definitions, tag))
            return false;
        omitted |= g_hash_table_contains(index->omitted_tags, tag);
    }
    return omitted;
}

static void find_omitted_structs(const Reader *reader)
{
    g_autoptr(GPtrArray) omitted = g_ptr_array_new();
    const GArray *stubs = reader->expander->stubs;
    for (guint i = 0; i < stubs->len; i++) {
        const Stub *stub = &g_array_index(stubs, Stub, i);
        if (!stub->die && type_is_record(stub->type) && may_be_omitted(reader, stub->type->name))
            g_ptr_array_add(omitted, stub->type);
    }
    /* These are held by value, so they had a definition. */
    EACH (Type, type, reader->model->types)
        if (type_is_record(type) && type->incomplete && type->unknown)
            g_ptr_array_add(omitted, type);
    mark_omitted_structs(reader->model, omitted);
}

static void expand_roots(Reader *reader, const Image *image)
{
    Dwarf_Die die;
    EACH (void, address, image->index.roots) {
        if (!die_at(reader, image, address, &die))
            return;
        Type *type = expand_type(reader->expander, &die, NULL);
        if (reader->request->all_enums && type->kind == TYPE_ENUM && reader->request->visibility &&
            visibility_lists(reader->request->visibility, type->place.file))
            g_ptr_array_add(reader->model->declared, type);
    }
}

static bool read_image(Reader *reader, const ElfImage *elf, GError **error)
{
    const BinaryRequest *request = reader->request;
    if (machine_of(elf).target != reader->machine.target)
        return fail(error, "%s: is for %s, and the objects before it for %s", elf->name,
                    machine_of(elf).target, reader->machine.target);
    g_autoptr(GArray) exports = g_array_new(FALSE, FALSE, sizeof(Export));
    const ElfImage *debug = NULL;
    if (!symbols_read(elf, reader->model, exports, error) ||
        (!request->symbols_only && !locate_debug_file(reader->arena, elf, request->debug_folders,
                                                      &debug, reader->looked, error)))
        return false;
    if (!debug)
        return true;
    const DebugInfo *info =
        debug_info_open(reader->arena, debug, request->debug_folders, request->workers, error);
    Image *image = ARENA_NEW(reader->arena, Image);
    if (!info ||
        !index_build(reader->arena, info, &reader->machine, exports, request, &image->index, error))
        return false;
    image->dwarf = info->handles->pdata[0];
    g_ptr_array_add(reader->images, image);
    reader->model->foreign_units += image->index.foreign_units;
    /* With -g1 there are units, and no types in them. */
    if (image->index.has_types)
        reader->model->evidence |= EVIDENCE_DWARF;
    expand_roots(reader, image);
    if (request->interface)
        exports_take_types(reader->expander, info, exports, image->index.matches,
                           request->symbol_places);
    return true;
}

static const char *describe_missing(const Reader *reader, const char *path)
{
    g_autofree char *list = strings_join(reader->looked, "\n    ");
    if (reader->images->len > 0)
        return arena_printf(
            reader->model->arena,
            "%s: its debug information describes no types\n  build it with -g, not -g1", path);
    return arena_printf(
        reader->model->arena,
        "%s: no debug information\n  looked for it in the file itself%s%s\n"
        "  build it with -g, install its debug package, or name a folder with --debug-dir",
        path, *list ? ", and in:\n    " : "; it names no separate debug file", list);
}

/* For a file, or a member of an archive, with no debug information to speak of. */
static void explain_undescribed(Model *model)
{
    EACH (Symbol, symbol, model->symbols) {
        if (model->no_debug_info)
            symbol->type = NULL;
        if (!symbol->type && !symbol->type_gap && !symbol->in_assembly)
            symbol->type_gap = "it was built without -g, or its debug information was stripped";
    }
}

Model *binary_read(const char *path, const BinaryRequest *request, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *images = elf_open_all(arena, path, error);
    if (!images)
        return NULL;
    Reader reader = {.request = request,
                     .machine = machine_of(images->pdata[0]),
                     .arena = arena,
                     .opened = arena_table(arena, NULL, NULL),
                     .images = arena_list(arena),
                     .looked = arena_list(arena)};
    g_autoptr(Model) model = reader.model = model_new(reader.machine.target, "default");
    model->origin = g_intern_string(path);
    model->evidence = EVIDENCE_SYMBOLS;
    model->abi = reader.machine.abi;
    model->pointer_bytes = reader.machine.pointer_bytes;
    g_autoptr(Expander) expander = reader.expander = expander_new(model, &reader.machine);
    expander->with_places = true;
    expander->visibility = request->visibility;
    expander->stubs_will_open = request->interface;
    EACH (const ElfImage, image, images)
        if (!read_image(&reader, image, error))
            return NULL;
    if (request->interface) {
        link_definitions(&reader);
        find_omitted_structs(&reader);
    }
    if (expander->problem) {
        fail_corrupt(error, path, expander->problem);
        return NULL;
    }
    if (!(model->evidence & EVIDENCE_DWARF))
        model->no_debug_info = describe_missing(&reader, path);
    if (request->interface && !request->symbols_only)
        explain_undescribed(model);
    return g_steal_pointer(&model);
}
