#include "baseline/reader.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "baseline/format.h"
#include "baseline/soundness.h"
#include "baseline/spelling.h"
#include "contract/abis.h"
#include "model/class.h"
#include "model/interface.h"

#include <string.h>

#define REMAKE "\n  restore it from version control, or make it again with 'abicheck baseline'"

typedef struct {
    Model *model;
    GHashTable *named;   /* reference -> Type */
    GHashTable *spelled; /* spelling -> Type */
    const char *entry;   /* the name of what is being read */
    bool in_symbols;     /* they keep their parameters' names apart from their types */
    const char *problem; /* the first one */
} Reader;

bool baseline_recognise(const char *path, const char *text)
{
    text = skip_byte_order_mark(text);
    text += strspn(text, " \t\r\n");
    return g_str_has_suffix(path, ".json") || *text == '{';
}

static void object_to(Reader *reader, const char *key, const char *complaint)
{
    if (!reader->problem)
        reader->problem =
            arena_printf(reader->model->arena, "\"%s\"%s%s %s", key, reader->entry ? " of " : "",
                         reader->entry ? reader->entry : "", complaint);
}

static const char *optional_text(Reader *reader, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_string(value))
        object_to(reader, key, "must be a string");
    return arena_string(reader->model->arena, json_string_value(value));
}

static const char *required_text(Reader *reader, const json_t *object, const char *key)
{
    const char *text = optional_text(reader, object, key);
    if (!text)
        object_to(reader, key, "is missing");
    return text ? text : "";
}

static uint64_t count_of(Reader *reader, const json_t *object, const char *key, bool required,
                         uint64_t most)
{
    const json_t *value = json_object_get(object, key);
    if (!value && !required)
        return 0;
    if (json_is_integer(value) && json_integer_value(value) >= 0 &&
        (uint64_t)json_integer_value(value) <= most)
        return (uint64_t)json_integer_value(value);
    object_to(reader, key, value ? "must be a whole number in range" : "is missing");
    return 0;
}

static uint64_t bytes_of(Reader *reader, const json_t *object, const char *key, bool required)
{
    return count_of(reader, object, key, required, INT64_MAX / 8);
}

static bool flag_of(Reader *reader, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_boolean(value))
        object_to(reader, key, "must be true or false");
    return json_is_true(value);
}

static const json_t *list_of(Reader *reader, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (!json_is_array(value))
        object_to(reader, key, value ? "must be a list" : "is missing");
    return value;
}

static unsigned choice_of(Reader *reader, const char *key, const char *text,
                          const char *const *names, size_t count)
{
    for (unsigned i = 0; i < count; i++)
        if (names[i] && g_strcmp0(names[i], text) == 0)
            return i;
    object_to(reader, key, "has a value that this version does not know");
    return 0;
}

static Number value_of(Reader *reader, const json_t *object)
{
    const json_t *value = json_object_get(object, "value");
    guint64 large = 0;
    if (json_is_integer(value))
        return (Number){(uint64_t)json_integer_value(value), json_integer_value(value) < 0};
    if (!json_is_string(value) ||
        !g_ascii_string_to_unsigned(json_string_value(value), 10, 0, G_MAXUINT64, &large, NULL))
        object_to(reader, "value", "must be an integer");
    return (Number){large, false};
}

static Type *type_spelled(Reader *reader, const char *key, const char *text)
{
    Type *type = text ? g_hash_table_lookup(reader->spelled, text) : NULL;
    if (text && !type) {
        type = spelling_parse(reader->model, reader->named, text);
        g_hash_table_insert(reader->spelled, (void *)text, type);
    }
    if (!type)
        object_to(
            reader, key,
            text ? "names a type that the file does not define, or one nested past the stated limit"
                 : "is missing");
    return type ? type : model_void(reader->model);
}

/* NULL only when the key is absent and not required. */
static Type *type_of(Reader *reader, const json_t *object, const char *key, bool required)
{
    const char *text = json_text(object, key);
    if (!required && !json_object_get(object, key))
        return NULL;
    Type *type = type_spelled(reader, key, text);
    /* Callbacks of one spelling share no type, as each has its own names. */
    if (json_object_get(object, "parameters") && !reader->in_symbols &&
        type_spelled_function(type)) {
        type = spelling_parse(reader->model, reader->named, text);
        type_spelled_function(type)->parameters = optional_text(reader, object, "parameters");
    }
    return type;
}

/* The C name is the reference without its keyword and its number. */
static const char *name_in(Arena *arena, const Type *type)
{
    const char *space = strchr(type->reference, ' ');
    const char *name = type_is_tagged_kind(type) && space ? space + 1 : type->reference;
    bool unnamed = type->kind == TYPE_ATOMIC || type->kind == TYPE_MEMBER_POINTER ||
                   type->kind == TYPE_VECTOR || (type_is_tagged_kind(type) && *name == '{');
    return unnamed             ? NULL
           : strchr(name, '#') ? arena_printf(arena, "%.*s", (int)strcspn(name, "#"), name)
                               : name;
}

static void read_fillers(Reader *reader, const json_t *entry, Type *type)
{
    const json_t *list = json_object_get(entry, "unnamed_bitfields");
    Filler *fillers =
        list ? arena_alloc(reader->model->arena, json_array_size(list) * sizeof(Filler)) : NULL;
    for (size_t i = 0; fillers && i < json_array_size(list); i++) {
        json_int_t offset_bits = -1;
        int width_bits = -1;
        json_unpack(json_array_get(list, i), "[Ii]", &offset_bits, &width_bits);
        if (offset_bits < 0 || width_bits < 0)
            object_to(reader, "unnamed_bitfields", "must hold pairs of an offset and a width");
        else
            fillers[type->filler_count++] = (Filler){(uint64_t)offset_bits, (uint32_t)width_bits};
    }
    type->fillers = fillers;
}

static void declare_type(Reader *reader, const json_t *entry)
{
    Type type = {.reference = reader->entry = required_text(reader, entry, "name")};
    type.kind = choice_of(reader, "kind", json_text(entry, "kind"), type_kind_names,
                          G_N_ELEMENTS(type_kind_names));
    type.name = name_in(reader->model->arena, &type);
    type.alias = optional_text(reader, entry, "alias");
    type.member_of =
        type.kind == TYPE_MEMBER_POINTER ? required_text(reader, entry, "member_of") : NULL;
    type.is_cxx = flag_of(reader, entry, "cxx");
    type.is_private = flag_of(reader, entry, "private_member");
    type.incomplete = type_is_tagged_kind(&type) && flag_of(reader, entry, "opaque");
    type.size_bytes =
        bytes_of(reader, entry, "size_bytes", type_is_tagged_kind(&type) && !type.incomplete);
    type.align_bytes = (uint32_t)count_of(reader, entry, "align_bytes", false, UINT32_MAX / 2 + 1);
    type.align_stated_bytes =
        (uint32_t)count_of(reader, entry, "align_stated_bytes", false, type.align_bytes);
    type.align_unrecorded = flag_of(reader, entry, "align_unrecorded");
    type.length = bytes_of(reader, entry, "length", false);
    type.is_signed = flag_of(reader, entry, "signed");
    type.hidden = flag_of(reader, entry, "private");
    type.of_system = flag_of(reader, entry, "system");
    type.unknown = optional_text(reader, entry, "unknown");
    type.swaps_bytes = flag_of(reader, entry, "swaps_bytes");
    type.inner_layout = optional_text(reader, entry, "inner_layout");
    read_fillers(reader, entry, &type);
    Type *added = model_add_type(reader->model, type);
    if (!g_hash_table_insert(reader->named, (void *)type.reference, added))
        object_to(reader, "name", "is repeated");
    if (flag_of(reader, entry, "declared"))
        g_ptr_array_add(reader->model->declared, added);
    g_ptr_array_add(reader->model->interface_types, added);
}

static unsigned optional_choice(Reader *reader, const json_t *entry, const char *key,
                                const char *const *names, size_t count)
{
    return json_object_get(entry, key) ? choice_of(reader, key, json_text(entry, key), names, count)
                                       : 0;
}

static uint32_t slot_of(Reader *reader, const json_t *entry, const char *key, bool is_unknown)
{
    return is_unknown ? SLOT_UNKNOWN
                      : (uint32_t)count_of(reader, entry, key, false, SLOT_UNKNOWN - 1);
}

static Class *read_class(Reader *reader, const json_t *entry)
{
    Arena *arena = reader->model->arena;
    const json_t *virtuals = json_object_get(entry, "virtuals");
    const json_t *arguments = json_object_get(entry, "arguments");
    Class *class = ARENA_NEW(arena, Class);
    *class = (Class){.virtuals = arena_alloc(arena, json_array_size(virtuals) * sizeof(Virtual)),
                     .virtual_count = (uint32_t)json_array_size(virtuals),
                     .slot_count =
                         slot_of(reader, entry, "slots", flag_of(reader, entry, "slots_unknown")),
                     .arguments = arena_alloc(arena, json_array_size(arguments) * sizeof(Type *)),
                     .argument_count = (uint32_t)json_array_size(arguments),
                     .as_base.bytes = bytes_of(reader, entry, "base_bytes", true),
                     .by_reference = flag_of(reader, entry, "by_reference"),
                     .is_closed = flag_of(reader, entry, "closed"),
                     .is_final = flag_of(reader, entry, "final"),
                     .primary = type_of(reader, entry, "primary", false)};
    for (uint32_t i = 0; i < class->virtual_count; i++) {
        const json_t *item = json_array_get(virtuals, i);
        class->virtuals[i] =
            (Virtual){required_text(reader, item, "name"), type_of(reader, item, "type", false),
                      slot_of(reader, item, "slot", !json_object_get(item, "slot")),
                      flag_of(reader, item, "pure")};
    }
    for (uint32_t i = 0; i < class->argument_count; i++)
        class->arguments[i] =
            type_spelled(reader, "arguments", json_string_value(json_array_get(arguments, i)));
    return class;
}

static void define_type(Reader *reader, const json_t *entry, Type *type)
{
    reader->entry = type->reference;
    if (type->kind == TYPE_TYPEDEF || type->kind == TYPE_MEMBER_POINTER ||
        type->kind == TYPE_ATOMIC || type->kind == TYPE_VECTOR)
        type->target = type_of(reader, entry, "type", true);
    if (!type_is_tagged_kind(type) || type->incomplete)
        return;
    if (type_is_record(type) && json_object_get(entry, "base_bytes"))
        type->class_ = read_class(reader, entry);
    const json_t *list =
        list_of(reader, entry, type->kind == TYPE_ENUM ? "enumerators" : "members");
    type->count = (uint32_t)json_array_size(list);
    if (type->kind == TYPE_ENUM)
        type->enumerators = arena_alloc(reader->model->arena, type->count * sizeof(Enumerator));
    else
        type->members = arena_alloc(reader->model->arena, type->count * sizeof(Member));
    for (uint32_t i = 0; i < type->count; i++) {
        const json_t *item = json_array_get(list, i);
        if (type->kind == TYPE_ENUM)
            type->enumerators[i] =
                (Enumerator){required_text(reader, item, "name"), value_of(reader, item), 0};
        else
            type->members[i] = (Member){
                .name = optional_text(reader, item, "name"),
                .type = type_of(reader, item, "type", true),
                .offset_bits = count_of(reader, item, "offset_bits", true, INT64_MAX),
                .bitfield_width = (uint32_t)count_of(reader, item, "width_bits", false, INT32_MAX),
                .fills_its_type = flag_of(reader, item, "fills_its_type"),
                .role = optional_choice(reader, item, "role", member_role_names, MEMBER_ROLE_COUNT),
                .unplaced = flag_of(reader, item, "unplaced")};
    }
}

static void read_symbol(Reader *reader, const json_t *entry, SymbolKind kind)
{
    Symbol *symbol = ARENA_NEW(reader->model->arena, Symbol);
    symbol->name = reader->entry = required_text(reader, entry, "name");
    symbol->kind = kind;
    symbol->version = optional_text(reader, entry, "version");
    symbol->type = type_of(reader, entry, "type", false);
    symbol->type_gap = optional_text(reader, entry, "type_gap");
    symbol->parameters = optional_text(reader, entry, "parameters");
    symbol->mark = optional_choice(reader, entry, "export", export_mark_names,
                                   G_N_ELEMENTS(export_mark_names));
    symbol->owner = type_of(reader, entry, "object", false);
    symbol->copy = optional_choice(reader, entry, "copy", copy_names, G_N_ELEMENTS(copy_names));
    symbol->is_virtual = flag_of(reader, entry, "virtual");
    symbol->is_private = flag_of(reader, entry, "private");
    symbol->promises = (uint32_t)count_of(reader, entry, "promises", false, UINT32_MAX);
    symbol->not_null = (uint32_t)count_of(reader, entry, "not_null", false, UINT32_MAX);
    symbol->first_version = flag_of(reader, entry, "first_version");
    symbol->binds_locally = flag_of(reader, entry, "binds_locally");
    symbol->undeclared = flag_of(reader, entry, "undeclared");
    symbol->align_bytes = (uint32_t)count_of(reader, entry, "align_bytes", false, UINT32_MAX);
    symbol->in_assembly = flag_of(reader, entry, "assembly");
    symbol->size_bytes = count_of(reader, entry, "size_bytes", false, INT64_MAX);
    symbol->superseded = flag_of(reader, entry, "superseded");
    symbol->thread_local = flag_of(reader, entry, "thread_local");
    symbol->read_only = flag_of(reader, entry, "read_only");
    g_ptr_array_add(reader->model->symbols, symbol);
}

static void read_pad(Reader *reader, const json_t *entry)
{
    Pad pad = {.wrapper = reader->entry = required_text(reader, entry, "wrapper")};
    pad.kind = choice_of(reader, "kind", json_text(entry, "kind"), pad_kind_names,
                         G_N_ELEMENTS(pad_kind_names));
    pad.member = pad.kind >= PAD_NAMED ? NULL : required_text(reader, entry, "member");
    pad.payload = required_text(reader, entry, "payload");
    pad.pad_bytes = bytes_of(reader, entry, "pad_bytes", true);
    pad.payload_bytes = bytes_of(reader, entry, "payload_bytes", true);
    pad.wrapper_type = type_of(reader, entry, "wrapper_type", false);
    pad.payload_type = type_of(reader, entry, "payload_type", false);
    model_add_pad(reader->model, pad);
}

static unsigned signs_of(Reader *reader, const json_t *entry)
{
    unsigned signs = 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(macro_sign_names); i++)
        signs |= (unsigned)flag_of(reader, entry, macro_sign_names[i]) << i;
    return signs;
}

static void read_definition(Reader *reader, const json_t *entry)
{
    Definition *definition = ARENA_NEW(reader->model->arena, Definition);
    definition->name = reader->entry = required_text(reader, entry, "name");
    definition->kind = choice_of(reader, "kind", json_text(entry, "kind"), definition_kind_names,
                                 G_N_ELEMENTS(definition_kind_names));
    definition->text = required_text(reader, entry, "text");
    definition->signs = signs_of(reader, entry);
    g_ptr_array_add(reader->model->definitions, definition);
}

static void read_macro(Reader *reader, const json_t *entry)
{
    Constant *constant = ARENA_NEW(reader->model->arena, Constant);
    constant->name = reader->entry = required_text(reader, entry, "name");
    constant->value = value_of(reader, entry);
    constant->signs = signs_of(reader, entry);
    constant->header = g_intern_string(optional_text(reader, entry, "header"));
    g_ptr_array_add(reader->model->constants, constant);
}

static void read_strings(Reader *reader, const json_t *root, const char *key, Strings *out)
{
    const json_t *list = list_of(reader, root, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        if (text)
            strings_add(out, text);
        else
            object_to(reader, key, "must hold strings");
    }
}

static void read_head(Reader *reader, const json_t *root)
{
    Model *model = reader->model;
    model->target = g_intern_string(required_text(reader, root, "target"));
    model->abi = abi_of_triple(model->target);
    model->configuration = g_intern_string(required_text(reader, root, "configuration"));
    model->of_format_1 = json_integer_value(json_object_get(root, "format")) == 1;
    model->has_host_answers = flag_of(reader, root, "has_host_answers");
    model->lacks_libraries = flag_of(reader, root, "lacks_libraries");
    if (json_object_get(root, "libraries"))
        list_of(reader, root, "libraries");
    if (json_text(root, "file"))
        model->origin = g_intern_string(json_text(root, "file"));
    if (json_object_get(root, "needed"))
        read_strings(reader, root, "needed", model->needed);
    if (json_object_get(root, "excluded_pads"))
        read_strings(reader, root, "excluded_pads", model->excluded_pads);
    const json_t *words = json_object_get(root, "inline_words");
    for (size_t i = 0; i < json_array_size(words); i++)
        if (json_is_string(json_array_get(words, i)))
            g_hash_table_add(
                model->inline_words,
                (void *)arena_string(model->arena, json_string_value(json_array_get(words, i))));
    model->shows_conventions = flag_of(reader, root, "calling_conventions");
    model->release = optional_text(reader, root, "release");
    model->soname = optional_text(reader, root, "soname");
    model->pointer_bytes = (uint32_t)count_of(reader, root, "pointer_bytes", true, 16);
    const json_t *evidence = list_of(reader, root, "evidence");
    for (size_t i = 0; i < json_array_size(evidence); i++)
        model->evidence |=
            1U << choice_of(reader, "evidence", json_string_value(json_array_get(evidence, i)),
                            evidence_names, G_N_ELEMENTS(evidence_names));
    if (!model->evidence)
        object_to(reader, "evidence", "is empty");
    read_strings(reader, root, "versions", model->versions);
}

static void read_body(Reader *reader, const json_t *root)
{
    const json_t *types = list_of(reader, root, "types");
    const json_t *functions = list_of(reader, root, "functions");
    const json_t *objects = list_of(reader, root, "objects");
    const json_t *macros = list_of(reader, root, "macros");
    const json_t *pads = list_of(reader, root, "pads");
    const json_t *definitions =
        reader->model->of_format_1 ? NULL : list_of(reader, root, "definitions");
    for (size_t i = 0; i < json_array_size(types); i++)
        declare_type(reader, json_array_get(types, i));
    EACH (Type, type, reader->model->interface_types)
        define_type(reader, json_array_get(types, type_index), type);
    reader->in_symbols = true;
    for (size_t i = 0; i < json_array_size(functions); i++)
        read_symbol(reader, json_array_get(functions, i), SYMBOL_FUNCTION);
    for (size_t i = 0; i < json_array_size(objects); i++)
        read_symbol(reader, json_array_get(objects, i), SYMBOL_OBJECT);
    for (size_t i = 0; i < json_array_size(macros); i++)
        read_macro(reader, json_array_get(macros, i));
    for (size_t i = 0; i < json_array_size(definitions); i++)
        read_definition(reader, json_array_get(definitions, i));
    for (size_t i = 0; i < json_array_size(pads); i++)
        read_pad(reader, json_array_get(pads, i));
}

static json_t *parse_document(const char *path, const char *text, size_t length, GError **error)
{
    g_autoptr(GError) syntax = NULL;
    g_autoptr(json_t) root = json_parse(path, text, length, &syntax);
    const json_t *format = json_object_get(root, "format");
    if (json_integer_value(format) > BASELINE_FORMAT)
        return fail_null(error,
                         "%s: a baseline in format %lld, which is newer than this abicheck reads "
                         "(%d)\n  upgrade abicheck",
                         path, json_integer_value(format), BASELINE_FORMAT);
    if (json_object_get(root, "unfinished"))
        return fail_null(
            error, "%s: 'abicheck baseline' has not finished writing this folder\n  run it again",
            path);
    if (root && (json_integer_value(format) < 1 || !json_object_get(root, "evidence")))
        return fail_null(
            error, "%s: JSON, but not an abicheck baseline; make one with 'abicheck baseline'",
            path);
    if (root)
        return g_steal_pointer(&root);
    unsigned line = 1;
    for (const char *at = text; *at; at += strcspn(at, "\n"), at += *at != '\0', line++)
        if (g_str_has_prefix(at, "<<<<<<<") || g_str_has_prefix(at, "=======") ||
            g_str_has_prefix(at, ">>>>>>>"))
            return fail_null(error,
                             "%s:%u: the baseline has merge conflict markers\n  take one side "
                             "whole, or make it again with 'abicheck baseline --force'",
                             path, line);
    if (strstr(syntax->message, "end of file") || strstr(syntax->message, "premature end"))
        return fail_null(error, "%s: the baseline is cut short (truncated)" REMAKE, path);
    return fail_null(error, "%s" REMAKE, syntax->message);
}

static Model *read_model(const char *path, const json_t *root, bool is_part, GError **error)
{
    g_autoptr(Model) model = model_new("", "");
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) spelled = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {.model = model, .named = named, .spelled = spelled};
    model->origin = g_intern_string(path);
    model->interface_types = arena_list(model->arena);
    model_void(model)->reference = "void";
    g_hash_table_insert(named, "void", model_void(model));
    read_head(&reader, root);
    read_body(&reader, root);
    if (!reader.problem)
        reader.problem = types_unsound(model);
    if (reader.problem)
        return fail_null(error, "%s: the baseline is damaged: %s" REMAKE, path, reader.problem);
    interface_sort(model);
    model_settle_pads(model);
    const json_t *libraries = is_part ? NULL : json_object_get(root, "libraries");
    for (size_t i = 0; i < json_array_size(libraries); i++) {
        Model *library = read_model(path, json_array_get(libraries, i), true, error);
        if (!library)
            return NULL;
        g_ptr_array_add(model->libraries,
                        arena_own(model->arena, library, (GDestroyNotify)model_free));
    }
    return g_steal_pointer(&model);
}

Model *baseline_parse(const char *path, const char *text, size_t length, GError **error)
{
    g_autoptr(json_t) root = parse_document(path, text, length, error);
    return root ? read_model(path, root, false, error) : NULL;
}

Model *baseline_read(const char *path, GError **error)
{
    size_t length = 0;
    g_autofree char *text = file_read_text(path, LIMIT_JSON_BYTES, &length, error);
    return text ? baseline_parse(path, text, length, error) : NULL;
}
