/* Writes a library and its client as C. In the patterns, @ stands for the library's prefix. */
#include "clients/clients.h"

#include <string.h>

static void put(GString *out, unsigned id, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void put(GString *out, unsigned id, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autoptr(GString) text = g_string_new("");
    g_string_vprintf(text, format, values);
    va_end(values);
    g_autofree char *prefix = g_strdup_printf("lib%u_", id);
    g_string_replace(text, "@", prefix, 0);
    g_string_append(out, text->str);
}

static const char *keep(char *text)
{
    const char *kept = g_intern_string(text);
    g_free(text);
    return kept;
}

#define TEXT(...) keep(g_strdup_printf(__VA_ARGS__))

static const char *value_of(unsigned type, int meaning)
{
    int number = 7 * meaning + 1;
    return field_types[type].is_pointer ? TEXT("&numbers[%d]", meaning)
           : field_types[type].is_real  ? TEXT("%d.5", number)
                                        : TEXT("%d", number);
}

/* A pointer is followed, as a program would. */
static const char *is_wrong(const char *place, unsigned type, int meaning)
{
    return field_types[type].is_pointer ? TEXT(" || *%s != %d", place, meaning)
                                        : TEXT(" || %s != %s", place, value_of(type, meaning));
}

typedef enum {
    DECLARE_MEMBERS,
    DECLARE_PARAMETERS,
    PASS,
    SET,
    TEST,
} Use;

static void append_use(GString *text, const Field *field, Use use, const char *owner)
{
    const char *comma = text->len ? ", " : "";
    const char *type = field_types[field->type].name;
    if (use == DECLARE_MEMBERS)
        g_string_append_printf(text, " %s %s%s;", type, field->name,
                               field->length  ? TEXT("[%u]", field->length)
                               : field->width ? TEXT(" : %u", field->width)
                                              : "");
    else if (use == DECLARE_PARAMETERS)
        g_string_append_printf(text, "%s%s %s", comma, type, field->name);
    else if (use == PASS)
        g_string_append_printf(text, "%s%s", comma, value_of(field->type, field->meaning));
    for (unsigned i = 0; use >= SET && field->meaning && i < MAX(field->length, 1); i++) {
        const char *place =
            TEXT("%s%s%s", owner, field->name, field->length ? TEXT("[%u]", i) : "");
        if (use == SET)
            g_string_append_printf(text, " %s = %s;", place, value_of(field->type, field->meaning));
        else if (field->is_new && *owner)
            g_string_append_printf(text, " || %s != 0", place);
        else
            g_string_append(text, is_wrong(place, field->type, field->meaning));
    }
}

static const char *spell(const Fields *fields, Use use, const char *owner)
{
    GString *text = g_string_new("");
    for (unsigned i = 0; i < fields->count; i++)
        append_use(text, &fields->at[i], use, owner);
    return keep(g_string_free(text, FALSE));
}

void write_header(GString *out, const Library *library, unsigned id)
{
    put(out, id, "struct @item {%s }%s;\n", spell(&library->members, DECLARE_MEMBERS, ""),
        library->packed ? " __attribute__((packed))" : "");
    put(out, id, "int @take(const struct @item *item);\nvoid @fill(struct @item *item);\n");
    if (library->by_value)
        put(out, id,
            "int @pass(struct @item item, int after, double real);\nstruct @item @make(void);\n");
    put(out, id, "int @call(%s);\n", spell(&library->parameters, DECLARE_PARAMETERS, ""));
    put(out, id, "typedef int (*@callback)(%s);\nint @visit(@callback callback);\n",
        spell(&library->callback, DECLARE_PARAMETERS, ""));
    put(out, id, "%s @result(void);\nextern int @table[%u];\nint @table_is_wrong(void);\n",
        field_types[library->result_type].name, library->object_length);
    put(out, id,
        "#define @LIMIT %d\nvoid @name(char *out);\nstatic const int @flag = %d;\nint @is_flag(int "
        "flag);\n",
        library->limit, library->flag);
    put(out, id, "enum @kind {");
    for (unsigned i = 0; i < library->enumerator_count; i++)
        put(out, id, " @KIND_%c = %d,", 'A' + i, library->enumerators[i]);
    put(out, id, " @KIND_COUNT = %u };\nenum @kind @newest(void);\nint @is_b(enum @kind kind);\n",
        library->enumerator_count);
    put(out, id,
        "static inline void @hold(int *count) { *count += %d; }\nvoid @release(int *count);\n",
        library->step);
    put(out, id, "extern int @one, @other;\n#define @HANDLE (&@%s)\nint @is_handle(int *handle);\n",
        library->handle_moved ? "other" : "one");
    if (library->has_extra)
        put(out, id, "int @extra(void);\n");
}

void write_source(GString *out, const Library *library, unsigned id)
{
    const Fields *members = &library->members;
    put(out, id, "int @take(const struct @item *item) { return 0%s; }\n",
        spell(members, TEST, "item->"));
    put(out, id, "void @fill(struct @item *item) { memset(item, 0, sizeof *item);%s }\n",
        spell(members, SET, "item->"));
    if (library->by_value)
        put(out, id,
            "int @pass(struct @item item, int after, double real) { return @take(&item) || after "
            "!= 5 || real != 2.5; }\n"
            "struct @item @make(void) { struct @item item; @fill(&item); return item; }\n");
    put(out, id, "int @call(%s) { return 0%s; }\n",
        spell(&library->parameters, DECLARE_PARAMETERS, ""), spell(&library->parameters, TEST, ""));
    put(out, id, "int @visit(@callback callback) { return callback(%s); }\n",
        spell(&library->callback, PASS, ""));
    put(out, id, "%s @result(void) { return %s; }\n", field_types[library->result_type].name,
        value_of(library->result_type, 3));
    put(out, id,
        "int @table[%1$u] = {[%1$u - 1] = 77};\nint @table_is_wrong(void) { return @table[%1$u - "
        "1] != 77; }\n",
        library->object_length);
    put(out, id,
        "void @name(char *out) { memset(out, 1, @LIMIT); }\nint @is_flag(int flag) { return flag "
        "== @flag; }\n"
        "enum @kind @newest(void) { return @KIND_COUNT - 1; }\nint @is_b(enum @kind kind) { return "
        "kind == @KIND_B; }\n"
        "int @one, @other;\nint @is_handle(int *handle) { return handle == @HANDLE; }\n");
    put(out, id, "void @release(int *count) { *count -= %d; }\n", library->step);
    if (library->has_extra)
        put(out, id, "int @extra(void) { return 0; }\n");
}

void write_client(GString *out, const Library *library, unsigned id)
{
    const Fields *members = &library->members;
    put(out, id, "static int @mine(%s) { return 0%s; }\n",
        spell(&library->callback, DECLARE_PARAMETERS, ""), spell(&library->callback, TEST, ""));
    put(out, id,
        "static int use%u(void)\n{\n    struct { struct @item item; char guard[32]; } s;\n    char "
        "name[@LIMIT + 64] = {0};\n    int count = 0;\n",
        id);
    put(out, id,
        "    memset(&s, 0x5a, sizeof s);\n    memset(&s.item, 0, sizeof s.item);%s\n    if "
        "(@take(&s.item)) return 1;\n",
        spell(members, SET, "s.item."));
    if (library->by_value)
        put(out, id,
            "    if (@pass(s.item, 5, 2.5)) return 1;\n    s.item = @make();\n    if (0%s) return "
            "1;\n",
            spell(members, TEST, "s.item."));
    put(out, id, "    @fill(&s.item);\n    if (s.guard[0] != 0x5a%s) return 1;\n",
        spell(members, TEST, "s.item."));
    put(out, id, "    @name(name);\n    @hold(&count);\n    @release(&count);\n");
    put(out, id,
        "    return @call(%s) || @visit(@mine)%s || @table[%u] != 77 || @table_is_wrong() ||\n"
        "           name[@LIMIT] || !@is_flag(@flag) || @newest() >= @KIND_COUNT || "
        "!@is_b(@KIND_B) || count ||\n"
        "           !@is_handle(@HANDLE) || @extra();\n}\n",
        spell(&library->parameters, PASS, ""), is_wrong("@result()", library->result_type, 3),
        library->object_length - 1);
}
