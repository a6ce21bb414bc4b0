#include "baseline/writer.h"

#include "base/json.h"
#include "baseline/format.h"
#include "model/class.h"

#include <string.h>

/* The layout of the lines is part of the format, so the text is written directly. */

static void put_key(GString *out, const char *key)
{
    g_string_append(out, out->str[out->len - 1] == '{' ? "\"" : ", \"");
    g_string_append(g_string_append(out, key), "\": ");
}

static void put_string(GString *out, const char *key, const char *text)
{
    if (!text)
        return;
    put_key(out, key);
    json_append_string(out, text);
}

static void put_integer(GString *out, const char *key, uint64_t value)
{
    char text[24];
    put_key(out, key);
    g_string_append(out, number_text((Number){value, false}, text));
}

static void put_nonzero(GString *out, const char *key, uint64_t value)
{
    if (value)
        put_integer(out, key, value);
}

static void put_flag(GString *out, const char *key, bool set)
{
    if (!set)
        return;
    put_key(out, key);
    g_string_append(out, "true");
}

/* Many JSON readers hold no integer above INT64_MAX, so those are strings. */
static void put_value(GString *out, Number value)
{
    char text[24];
    const char *quote = !value.negative && value.bits > INT64_MAX ? "\"" : "";
    put_key(out, "value");
    g_string_append(g_string_append(g_string_append(out, quote), number_text(value, text)), quote);
}

static void put_type(GString *out, const char *key, const Type *type)
{
    g_autofree char *spelling = type ? type_reference_spelling(type) : NULL;
    put_string(out, key, spelling);
}

static void put_callback(GString *out, const Type *type)
{
    const Type *function = type_spelled_function(type);
    put_string(out, "parameters", function ? function->parameters : NULL);
}

/* Starts a line of the list that is open. */
static void open_item(GString *out, const char *indent)
{
    g_string_append(out, out->str[out->len - 1] == '[' ? "\n" : ",\n");
    g_string_append(out, indent);
}

static void open_object(GString *out, const char *indent)
{
    open_item(out, indent);
    g_string_append_c(out, '{');
}

static void close_list(GString *out, const char *indent)
{
    if (out->str[out->len - 1] != '[')
        g_string_append(g_string_append_c(out, '\n'), indent);
    g_string_append_c(out, ']');
}

static void open_field(GString *out, const char *key)
{
    g_string_append_printf(out, ",\n  \"%s\": ", key);
}

static void write_field(GString *out, const char *key, const char *text)
{
    if (!text)
        return;
    open_field(out, key);
    json_append_string(out, text);
}

static void open_section(GString *out, const char *key)
{
    open_field(out, key);
    g_string_append_c(out, '[');
}

static void write_strings(GString *out, const char *key, const Strings *list)
{
    open_section(out, key);
    EACH (const char, text, list) {
        open_item(out, "    ");
        json_append_string(out, text);
    }
    close_list(out, "  ");
}

static void write_head(const Model *model, GString *out)
{
    g_string_append_printf(out, "{\n  \"format\": %d", model->of_format_1 ? 1 : BASELINE_FORMAT);
    write_field(out, "target", model->target);
    write_field(out, "configuration", model->configuration);
    write_field(out, "release", model->release);
    write_field(out, "soname", model->soname);
    open_section(out, "evidence");
    for (unsigned i = 0; i < G_N_ELEMENTS(evidence_names); i++)
        if (model->evidence & (1U << i))
            g_string_append_printf(out, "%s\"%s\"", out->str[out->len - 1] == '[' ? "" : ", ",
                                   evidence_names[i]);
    g_string_append_printf(out, "],\n  \"pointer_bytes\": %u", model->pointer_bytes);
    if (model->shows_conventions)
        g_string_append(out, ",\n  \"calling_conventions\": true");
    write_strings(out, "versions", model->versions);
}

static void write_pads(const Model *model, GString *out)
{
    open_section(out, "pads");
    EACH (const Pad, pad, model->pads) {
        open_object(out, "    ");
        put_string(out, "wrapper", pad->wrapper);
        put_string(out, "member", pad->member);
        put_string(out, "payload", pad->payload);
        put_integer(out, "pad_bytes", pad->pad_bytes);
        put_integer(out, "payload_bytes", pad->payload_bytes);
        put_string(out, "kind", pad_kind_names[pad->kind]);
        put_type(out, "wrapper_type", pad->wrapper_type);
        put_type(out, "payload_type", pad->payload_type);
        g_string_append_c(out, '}');
    }
    close_list(out, "  ");
}

static void write_symbols(const Model *model, SymbolKind kind, GString *out)
{
    open_section(out, kind == SYMBOL_FUNCTION ? "functions" : "objects");
    EACH (const Symbol, symbol, model->symbols) {
        if (symbol->kind != kind)
            continue;
        open_object(out, "    ");
        put_string(out, "name", symbol->name);
        put_string(out, "version", symbol->version);
        put_flag(out, "superseded", symbol->superseded);
        put_type(out, "type", symbol->type);
        put_type(out, "object", symbol->owner);
        put_string(out, "parameters", symbol->parameters);
        put_string(out, "copy", copy_names[symbol->copy]);
        put_flag(out, "virtual", symbol->is_virtual);
        put_flag(out, "private", symbol->is_private);
        put_string(out, "export", export_mark_names[symbol->mark]);
        put_nonzero(out, "promises", symbol->promises);
        put_nonzero(out, "not_null", symbol->not_null);
        put_flag(out, "first_version", symbol->first_version && symbol->superseded);
        put_flag(out, "binds_locally", symbol->binds_locally);
        put_flag(out, "undeclared", symbol->undeclared);
        put_nonzero(out, "align_bytes", symbol->align_bytes);
        put_string(out, "type_gap", symbol->type_gap);
        put_flag(out, "assembly", symbol->in_assembly);
        put_nonzero(out, "size_bytes", symbol->size_bytes);
        put_flag(out, "thread_local", symbol->thread_local);
        put_flag(out, "read_only", symbol->read_only);
        g_string_append_c(out, '}');
    }
    close_list(out, "  ");
}

static void write_contents(const Abi *abi, const Type *type, GString *out)
{
    put_key(out, type->kind == TYPE_ENUM ? "enumerators" : "members");
    g_string_append_c(out, '[');
    for (uint32_t i = 0; i < type->count; i++) {
        open_object(out, "      ");
        if (type->kind == TYPE_ENUM) {
            put_string(out, "name", type->enumerators[i].name);
            put_value(out, type->enumerators[i].value);
        } else {
            const Member *member = &type->members[i];
            put_string(out, "name", member->name);
            put_type(out, "type", member->type);
            put_callback(out, member->type);
            put_integer(out, "offset_bits", member->offset_bits);
            put_nonzero(out, "width_bits", member->bitfield_width);
            /* Only clang passes such a member otherwise than a plain one. */
            put_flag(out, "fills_its_type", member->fills_its_type && abi->by_clang);
            put_string(out, "role", member_role_names[member->role]);
            put_flag(out, "unplaced", member->unplaced);
        }
        g_string_append_c(out, '}');
    }
    close_list(out, "    ");
}

static void write_virtuals(const Class *class, GString *out)
{
    put_key(out, "virtuals");
    g_string_append_c(out, '[');
    for (const Virtual *function = class->virtuals;
         function < class->virtuals + class->virtual_count; function++) {
        open_object(out, "      ");
        put_string(out, "name", function->name);
        put_type(out, "type", function->type);
        if (function->slot != SLOT_UNKNOWN)
            put_integer(out, "slot", function->slot);
        put_flag(out, "pure", function->is_pure);
        g_string_append_c(out, '}');
    }
    close_list(out, "    ");
}

static void write_class(const Class *class, GString *out)
{
    put_integer(out, "base_bytes", class->as_base.bytes);
    put_flag(out, "by_reference", class->by_reference);
    put_flag(out, "closed", class->is_closed);
    put_flag(out, "final", class->is_final);
    put_type(out, "primary", class->primary);
    put_flag(out, "slots_unknown", class->slot_count == SLOT_UNKNOWN);
    if (class->slot_count > 0 && class->slot_count != SLOT_UNKNOWN)
        put_integer(out, "slots", class->slot_count);
    if (class->argument_count > 0)
        put_key(out, "arguments");
    for (uint32_t i = 0; i < class->argument_count; i++) {
        g_autofree char *spelling = type_reference_spelling(class->arguments[i]);
        json_append_string(g_string_append(out, i ? ", " : "["), spelling);
    }
    g_string_append(out, class->argument_count > 0 ? "]" : "");
    if (class->virtual_count > 0)
        write_virtuals(class, out);
}

static void write_type(const Abi *abi, const Type *type, bool declared, GString *out)
{
    open_object(out, "    ");
    put_string(out, "name", type->reference);
    put_string(out, "kind", type_kind_names[type->kind]);
    put_string(out, "alias", type->alias);
    put_string(out, "member_of", type->member_of);
    put_flag(out, "cxx", type->is_cxx);
    put_flag(out, "private_member", type->is_private);
    put_type(out, "type", type->target);
    put_callback(out, type->target);
    if (type->kind == TYPE_VECTOR)
        put_integer(out, "length", type->length);
    if (type->size_bytes || (type_is_tagged_kind(type) && !type->incomplete))
        put_integer(out, "size_bytes", type->size_bytes);
    put_nonzero(out, "align_bytes", type->align_bytes);
    put_nonzero(out, "align_stated_bytes", type->align_stated_bytes);
    put_flag(out, "align_unrecorded", type->align_unrecorded);
    put_flag(out, "signed", type->is_signed);
    put_flag(out, "declared", declared);
    put_flag(out, "private", type->hidden);
    put_flag(out, "system", type->of_system && !type->hidden);
    put_flag(out, "opaque", type->incomplete);
    put_string(out, "unknown", type->unknown);
    put_flag(out, "swaps_bytes", type->swaps_bytes && type_is_record(type));
    put_string(out, "inner_layout", type->inner_layout);
    if (type->filler_count > 0)
        put_key(out, "unnamed_bitfields");
    for (uint32_t i = 0; i < type->filler_count; i++)
        g_string_append_printf(out, "%s[%" G_GUINT64_FORMAT ", %u]%s", i ? ", " : "[",
                               type->fillers[i].offset_bits, type->fillers[i].width_bits,
                               i + 1 == type->filler_count ? "]" : "");
    if (type_is_tagged_kind(type) && !type->incomplete)
        write_contents(abi, type, out);
    if (type->class_)
        write_class(type->class_, out);
    g_string_append_c(out, '}');
}

static void put_signs(GString *out, unsigned signs)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(macro_sign_names); i++)
        put_flag(out, macro_sign_names[i], signs & (1U << i));
}

static void write_definitions(const Model *model, GString *out)
{
    open_section(out, "definitions");
    EACH (const Definition, definition, model->definitions) {
        open_object(out, "    ");
        put_string(out, "name", definition->name);
        put_string(out, "kind", definition_kind_names[definition->kind]);
        put_string(out, "text", definition->text);
        put_signs(out, definition->signs);
        g_string_append_c(out, '}');
    }
    close_list(out, "  ");
}

static void write_inline_words(const Model *model, GString *out)
{
    g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(model->inline_words, NULL);
    g_autoptr(Strings) words = g_ptr_array_new();
    strings_add_vector(words, keys);
    strings_sort(words);
    if (words->len > 0)
        write_strings(out, "inline_words", words);
}

static void write_model(const Model *model, bool is_part, GString *out);

static void write_libraries(const Model *model, bool is_part, GString *out)
{
    if (is_part) {
        write_field(out, "file", model->soname ? NULL : library_name(model));
        write_strings(out, "needed", model->needed);
    }
    if (model->excluded_pads->len > 0)
        write_strings(out, "excluded_pads", model->excluded_pads);
    if (model->has_host_answers)
        g_string_append(out, ",\n  \"has_host_answers\": true");
    if (model->lacks_libraries)
        g_string_append(out, ",\n  \"lacks_libraries\": true");
    if (model->libraries->len == 0)
        return;
    open_section(out, "libraries");
    EACH (const Model, library, model->libraries) {
        g_autoptr(GString) text = g_string_new("");
        write_model(library, true, text);
        g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
        open_item(out, "");
        for (char **line = lines; *line; line++)
            g_string_append_printf(out, "%s    %s", line == lines ? "" : "\n", *line);
    }
    close_list(out, "  ");
}

static void write_model(const Model *model, bool is_part, GString *out)
{
    write_head(model, out);
    write_pads(model, out);
    write_symbols(model, SYMBOL_FUNCTION, out);
    write_symbols(model, SYMBOL_OBJECT, out);
    open_section(out, "macros");
    EACH (const Constant, constant, model->constants) {
        open_object(out, "    ");
        put_string(out, "name", constant->name);
        put_value(out, constant->value);
        put_signs(out, constant->signs);
        put_string(out, "header", constant->header);
        g_string_append_c(out, '}');
    }
    close_list(out, "  ");
    if (!model->of_format_1)
        write_definitions(model, out);
    write_inline_words(model, out);

    g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
    EACH (Type, type, model->declared)
        g_hash_table_add(declared, type);
    open_section(out, "types");
    EACH (const Type, type, model->interface_types)
        if (type->kind != TYPE_VOID)
            write_type(model->abi, type, g_hash_table_contains(declared, type), out);
    close_list(out, "  ");
    write_libraries(model, is_part, out);
    g_string_append(out, "\n}");
}

void baseline_write(const Model *model, GString *out)
{
    write_model(model, false, out);
    g_string_append_c(out, '\n');
}

char *baseline_file_name(const Model *model)
{
    bool plain = strcmp(model->configuration, "default") == 0;
    return g_strdelimit(g_strconcat(model->target, plain ? "" : ".",
                                    plain ? "" : model->configuration, ".json", NULL),
                        "/", '_');
}
