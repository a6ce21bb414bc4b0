#include "headers/named_types.h"

#include "headers/names.h"
#include "model/cxx_names.h"
#include "model/name_set.h"

#include <string.h>

#define ASKED "abicheck_asked_"

static bool is_asked_for_standard(const HeaderRequest *request)
{
    EACH (const char, name, request->type_names)
        if (name_is_standard(name_without_keyword(name)))
            return true;
    return false;
}

/* An instance has no declaration to be found by, so the parser is asked for it by name. */
static Strings *instances_asked_for(const HeaderRequest *request)
{
    Strings *names = g_ptr_array_copy((Strings *)request->type_names, NULL, NULL);
    EACH (const PadRule, rule, request->pad_rules)
        strings_add_vector(names, (char *[]){(char *)rule->type, (char *)rule->fits, NULL});
    for (guint i = names->len; i-- > 0;)
        if (!strchr(names->pdata[i], '<') || strpbrk(names->pdata[i], ";#{}\r\n"))
            g_ptr_array_remove_index(names, i);
    return names;
}

/* The instance goes by the user's spelling of it. */
static void import_asked_instance(const HeaderRequest *request, Importer *importer,
                                  CXCursor typedef_, const char *name)
{
    g_autoptr(Strings) names = instances_asked_for(request);
    guint64 index = g_ascii_strtoull(name + strlen(ASKED), NULL, 10);
    CXType type = libclang.getCanonicalType(libclang.getCursorType(typedef_));
    if (index >= names->len || libclang.isInvalidDeclaration(typedef_) ||
        type.kind != CXType_Record || libclang.Type_getSizeOf(type) < 0)
        return;
    Type *instance = import_type(importer, type);
    if (!type_name_matches(instance->name, names->pdata[index]))
        model_add_type(importer->model,
                       (Type){TYPE_TYPEDEF, .name = name_without_keyword(names->pdata[index]),
                              .target = instance});
}

void named_types_ask(const HeaderRequest *request, Unit *unit)
{
    g_autoptr(Strings) names = instances_asked_for(request);
    EACH (const char, name, names)
        g_string_append_printf(unit->appendix,
                               "typedef %1$s " ASKED "%2$u;\nstatic_assert(alignof(" ASKED
                               "%2$u), \"\");\n",
                               name, name_index);
}

static void import_within(const HeaderJob *job, Importer *importer, const NameSet *asked,
                          CXCursor parent)
{
    const Translation *parsed = importer->unit->parsed;
    g_autoptr(GArray) children = translation_declarations(parsed, parent);
    for (guint i = 0; i < children->len; i++) {
        CXCursor cursor = g_array_index(children, CXCursor, i);
        bool record = cursor_is_record(cursor);
        if (!record && !cursor_is_typedef(cursor) && cursor.kind != CXCursor_EnumDecl)
            continue;
        g_autofree char *name = scoped_name(parsed, cursor);
        if (g_str_has_prefix(name, ASKED)) {
            import_asked_instance(job->request, importer, cursor, name);
            continue;
        }
        /* The standard library has a `type` and an `iterator` in every class. */
        if (name_is_standard(name) && !is_asked_for_standard(job->request))
            continue;
        if (name_set_matches(asked, name) && !cursor_is_templated(cursor))
            import_type(importer, libclang.getCursorType(cursor));
        if (job->request->type_names->len > 0 && !strchr(name, '('))
            g_ptr_array_add(job->type_names_seen, (void *)arena_string(job->model->arena, name));
        if (record)
            import_within(job, importer, asked, cursor);
    }
}

void import_named_types(const HeaderJob *job, Importer *importer, CXCursor parent)
{
    g_autoptr(Arena) arena = arena_new();
    NameSet asked = name_set_new(arena);
    EACH (const PadRule, rule, job->request->pad_rules) {
        name_set_add(&asked, rule->wrapper ? rule->wrapper : rule->type);
        name_set_add(&asked, rule->fits);
    }
    EACH (const char, name, job->request->type_names)
        name_set_add(&asked, name);
    import_within(job, importer, &asked, parent);
}
