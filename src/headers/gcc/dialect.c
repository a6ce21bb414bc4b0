#include "headers/gcc/dialect.h"

#define GCC_ATTRIBUTES "\\b(__)?(gcc_struct|scalar_storage_order|hardbool|copy)(__)?\\b"

static void note_pragmas(Dialect *dialect, Slice text)
{
    if (slice_holds(text, "pop") && slice_matches(text, "\\bpack\\s*\\(\\s*pop\\s*,\\s*[0-9]"))
        dialect->of_clang = "#pragma pack(pop) with a number";
    else if (slice_holds(text, "pack") &&
             slice_matches(text,
                           "\\bpack\\s*\\(([^)]*,)?\\s*(?!(push|pop)\\b)[A-Za-z_]\\w*\\s*\\)"))
        dialect->of_clang = "#pragma pack with a macro";
    if ((slice_holds(text, "align") || slice_holds(text, "ms_struct")) &&
        slice_matches(text, "(?i)pragma\\W+(options\\s+align|align|ms_struct)\\b"))
        dialect->of_clang = "a layout pragma that gcc ignores";
    /* Under these gcc defines other macros. */
    if (slice_holds(text, "GCC") && slice_matches(text, "pragma\\s+GCC\\s+(target|optimize)\\b"))
        dialect->of_gcc = "a pragma that clang ignores";
    if (slice_holds(text, "pack") && slice_matches(text, "\"\\s*pack\\s*\\([^)]*\\)\\s*;"))
        dialect->of_gcc = "a _Pragma that ends with a semicolon";
    if (slice_holds(text, "scalar_storage_order") ||
        (slice_holds(text, "optimize") &&
         (slice_holds(text, "pack-struct") || slice_holds(text, "short-enums"))))
        dialect->of_gcc = "a layout pragma that clang ignores";
}

static const char *find_packing_macros(const GPtrArray *sources)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    strings_add(names, "_Pragma");
    /* A macro may pass its text to one that holds the _Pragma, or use one that packs. */
    g_autoptr(Strings) packing = g_ptr_array_new();
    EACH (const char, known, names)
        EACH (const Source, source, sources)
            for (size_t i = 0; i < source->directive_count; i++) {
                const Directive *line = &source->directives[i];
                if (line->kind != DIRECTIVE_DEFINE || !slice_holds(line->body, known))
                    continue;
                const char *name = intern_take(g_strndup(line->name.start, line->name.length));
                bool packs = slice_holds(line->body, "pack") || strings_have(packing, known);
                if (packs)
                    strings_add_once(packing, name);
                if (packs || slice_holds(line->body, "#"))
                    strings_add_once(names, name);
            }
    g_autofree char *joined = strings_join(packing, "|");
    return packing->len ? intern_take(g_strdup_printf("\\b(%s)\\b", joined)) : NULL;
}

Dialect dialect_of(const Unit *unit)
{
    Dialect dialect = {.ms_bitfields = strings_have(unit->arguments, "-mms-bitfields") ||
                                       (!unit->drop_machine_flags &&
                                        strings_have(unit->flags->machine, "-mms-bitfields"))};
    EACH (const char, flag, unit->arguments)
        dialect.packs_all |= g_str_has_prefix(flag, "-fpack-struct");
    if (unit->by_clang)
        return dialect;
    g_autoptr(GPtrArray) sources = unit_own_sources(unit);
    bool silenced = false;
    EACH (const Source, source, sources) {
        if (slice_holds(source->text, "_Pragma"))
            note_pragmas(&dialect, source->text);
        for (size_t i = 0; i < source->directive_count; i++)
            if (source->directives[i].kind == DIRECTIVE_PRAGMA)
                note_pragmas(&dialect, source->directives[i].line);
        silenced |= slice_holds(source->text, "-Wattributes") ||
                    slice_holds(source->text, "-Wunknown-attributes");
    }
    dialect.packing_macros = find_packing_macros(sources);
    bool ignored = false;
    EACH (const char, warning, unit->parsed->unknown_attributes)
        ignored |= text_matches(warning, GCC_ATTRIBUTES);
    /* A pragma can turn the parser's warning off. */
    EACH (const Source, source, sources)
        ignored |= silenced &&
                   slice_matches(source->text, "(\\(\\(|,|::)\\s*" GCC_ATTRIBUTES "\\s*[()\\]]");
    if (ignored)
        dialect.of_gcc = "a layout attribute that clang ignores";
    return dialect;
}
