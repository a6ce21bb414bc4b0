#include "binary/reader.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "binary/content.h"
#include "binary/cxx_exports.h"
#include "binary/expander.h"
#include "binary/export_types.h"
#include "binary/hidden.h"
#include "binary/index.h"
#include "binary/locate.h"
#include "binary/omitted.h"
#include "model/class.h"
#include "model/cxx_names.h"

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
    GPtrArray *cxx_exports; /* CxxExports, of each image */
    bool omits_classes;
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

static bool is_of_kind(Dwarf_Die *die, TypeKind kind)
{
    int tag = dwarf_tag(die);
    return kind == (tag == DW_TAG_union_type         ? TYPE_UNION
                    : tag == DW_TAG_enumeration_type ? TYPE_ENUM
                                                     : TYPE_STRUCT);
}

static bool find_definition(const void *context, const char *tag, guint position, Dwarf_Die *die)
{
    const Reader *reader = context;
    EACH (const Image, image, reader->images) {
        const GPtrArray *dies = g_hash_table_lookup(image->index.definitions, tag);
        if (dies && position < dies->len)
            return die_at(reader, image, dies->pdata[position], die);
        position -= dies ? dies->len : 0;
    }
    return false;
}

/* A unit that only declares a type means the definition that clients can see, if there is one. */
static bool find_visible_definition(const Reader *reader, const Stub *stub, Dwarf_Die *die)
{
    if (stub->die)
        return die_at(reader, NULL, stub->die, die) && !type_is_hidden(reader->expander, die);
    for (guint i = 0; stub->type->name && find_definition(reader, stub->type->name, i, die); i++)
        if (is_of_kind(die, stub->type->kind) && !type_is_hidden(reader->expander, die))
            return true;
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
        if (g_hash_table_contains(passed, stub.type) &&
            !g_hash_table_contains(reader->opened, stub.type) &&
            (stub.die ? die_at(reader, NULL, stub.die, &die)
                      : stub.type->is_cxx && stub.type->name &&
                            find_definition(reader, stub.type->name, 0, &die))) {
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
        Type **link = NULL;
        for (uint32_t i = 0; (link = class_link(type, i)); i++)
            replace_stub(reader, link);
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

static bool is_of_own_scope(const Reader *reader, const char *name)
{
    EACH (const CxxExports, exports, reader->cxx_exports)
        if (cxx_exports_share_scope(exports, name))
            return !name_is_standard(name);
    return false;
}

/* An instance of a standard template that is only declared does not lead to its arguments. */
static bool has_own_argument(const Reader *reader, const char *instance)
{
    const char *arguments = strchr(instance, '<');
    g_auto(GStrv) words = g_strsplit_set(arguments ? arguments : "", "<>(),*&[] ", -1);
    Dwarf_Die die;
    for (char **word = words; *word; word++)
        if (g_ascii_isalpha(**word) && !name_is_standard(*word) &&
            (name_after_scope(*word) ? is_of_own_scope(reader, *word)
                                     : find_definition(reader, g_intern_string(*word), 0, &die)))
            return true;
    return false;
}

/* gcc describes a class that has a vtable only in the unit that makes the vtable, and for an
 * interface that programs implement, there is none. It then looks like any name that is never
 * defined, so it counts where it is the library's own and is not spelled as a C handle is. */
static bool may_be_omitted_class(const Reader *reader, const Type *class, bool is_used_as_class)
{
    Dwarf_Die die;
    if (!class->is_cxx || !class->name || !reader->omits_classes ||
        find_definition(reader, class->name, 0, &die))
        return false;
    return name_is_standard(class->name) ? has_own_argument(reader, class->name)
                                         : is_of_own_scope(reader, class->name) &&
                                               (is_used_as_class || strpbrk(class->name, ":<"));
}

/* C reaches a handle through a typedef. */
static void add_untypedefed_pointees(const Type *function, GHashTable *classes)
{
    for (uint32_t i = 0; i <= function->count; i++) {
        const Type *pointer = i < function->count ? function->members[i].type : function->target;
        const Type *pointee = pointer->kind == TYPE_POINTER ? pointer->target : NULL;
        if (pointee)
            g_hash_table_add(classes,
                             (void *)(pointee->kind == TYPE_CONST ? pointee->target : pointee));
    }
}

static void find_omitted_structs(const Reader *reader)
{
    g_autoptr(GPtrArray) omitted = g_ptr_array_new();
    g_autoptr(GHashTable) referenced = g_hash_table_new(NULL, NULL);
    EACH (Type, type, reader->model->types) {
        if (type->pointer_kind != POINTER_PLAIN)
            g_hash_table_add(referenced, (void *)type_core(type->target));
        /* These are held by value, so they had a definition. */
        if (type_is_record(type) && type->incomplete && type->unknown &&
            (!type->is_cxx || !type->name || may_be_omitted_class(reader, type, true)))
            g_ptr_array_add(omitted, type);
    }
    EACH (const Symbol, symbol, reader->model->symbols)
        if (symbol->type && symbol->type->kind == TYPE_FUNCTION && name_is_mangled(symbol->name))
            add_untypedefed_pointees(symbol->type, referenced);
    const GArray *stubs = reader->expander->stubs;
    for (guint i = 0; i < stubs->len; i++) {
        const Stub *stub = &g_array_index(stubs, Stub, i);
        const char *name = stub->type->name;
        if (!stub->die && type_is_record(stub->type) &&
            ((may_be_omitted(reader, name) && !(name && name_after_scope(name))) ||
             may_be_omitted_class(reader, stub->type,
                                  stub->is_class || g_hash_table_contains(referenced, stub->type))))
            g_ptr_array_add(omitted, stub->type);
    }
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
    guint first_symbol = reader->model->symbols->len;
    if (!symbols_read(elf, reader->model, exports, error) ||
        (!request->symbols_only && !locate_debug_file(reader->arena, elf, request->debug_folders,
                                                      &debug, reader->looked, error)))
        return false;
    CxxExports *cxx_exports = cxx_exports_new(reader->arena, reader->model, first_symbol);
    g_ptr_array_add(reader->cxx_exports, cxx_exports);
    if (!debug) {
        cxx_exports_finish(cxx_exports, NULL);
        return true;
    }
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
    reader->expander->shares_cxx |= info->shares_cxx;
    reader->omits_classes |= image->index.omits_classes;
    expand_roots(reader, image);
    if (request->interface)
        exports_take_types(reader->expander, info, exports, image->index.matches,
                           request->symbol_places);
    cxx_exports_finish(cxx_exports,
                       request->interface && image->index.has_types ? reader->expander : NULL);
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
            symbol->type = symbol->owner = NULL;
        if (!symbol->type && !symbol->type_gap && !symbol->in_assembly &&
            symbol->copy != COPY_SURE && name_artifact(symbol->name) == ARTIFACT_NONE)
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
                     .looked = arena_list(arena),
                     .cxx_exports = arena_list(arena)};
    g_autoptr(Model) model = reader.model = model_new(reader.machine.target, "default");
    model->origin = g_intern_string(path);
    model->evidence = EVIDENCE_SYMBOLS;
    model->abi = reader.machine.abi;
    model->pointer_bytes = reader.machine.pointer_bytes;
    g_autoptr(Expander) expander = reader.expander = expander_new(model, &reader.machine);
    expander->with_places = true;
    expander->find_definition = find_definition;
    expander->context = &reader;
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
