#include "headers/macros.h"

#include "base/paths.h"
#include "base/words.h"

#include <string.h>

#define PROBE "abicheck_macro_"

/* A deprecated constant warns through _Pragma and keeps its value. Other pragmas have effects. */
static bool skip_warning(Lexer *lexer)
{
    lexer_next(lexer);
    Slice pragma = lexer_next(lexer).text;
    lexer_next(lexer);
    g_autofree char *text = g_strndup(pragma.start, pragma.length);
    return text && (g_str_has_prefix(text, "\"GCC warning") || g_str_has_prefix(text, "\"message"));
}

/* Text that could not be one expression might make the parser skip the probes after it. */
static bool may_be_integer(const Directive *macro)
{
    if (macro->body.length == 0 || macro->body.start[0] == '(')
        return false;
    Lexer lexer = lexer_for_fragment(macro->body);
    int depth = 0;
    bool any = false;
    for (Token token; depth >= 0 && (token = lexer_next(&lexer)).kind != TOKEN_END; any = true) {
        if (slice_is(token.text, "_Pragma") && skip_warning(&lexer))
            continue;
        if (strchr("{};\"#", token.text.start[0]) || slice_is(token.text, "__LINE__") ||
            slice_is(token.text, "__COUNTER__") || slice_is(token.text, "_Pragma") ||
            slice_is(token.text, "__attribute__"))
            return false;
        depth += token_is(token, '(') - token_is(token, ')');
    }
    return any && depth == 0;
}

/* These ask the C library for a feature; they are no constants of the interface. */
static bool is_feature_test(const char *name)
{
    return name[0] == '_' &&
           (g_str_has_suffix(name, "_SOURCE") || g_str_has_suffix(name, "_BITS") ||
            is_one_of(name, "_REENTRANT _THREAD_SAFE"));
}

static void add_candidates(Model *model, const Source *source, GHashTable *seen,
                           GPtrArray *candidates)
{
    Slice guard = source_guard(source);
    uint32_t line = 1;
    const char *counted = source->text.start;
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *macro = &source->directives[i];
        if (macro->kind != DIRECTIVE_DEFINE || slice_equal(&macro->name, &guard) ||
            !may_be_integer(macro))
            continue;
        for (; counted < macro->line.start; counted++)
            line += *counted == '\n';
        Constant constant = {
            arena_printf(model->arena, "%.*s", (int)macro->name.length, macro->name.start),
            .place = {source->path, line, 0}};
        if (!is_feature_test(constant.name) && g_hash_table_add(seen, (void *)constant.name))
            g_ptr_array_add(candidates, arena_copy(model->arena, &constant, sizeof constant));
    }
}

static enum CXChildVisitResult read_probe(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                          CXClientData probes)
{
    g_autofree char *name = cursor.kind == CXCursor_VarDecl ? cursor_name(cursor) : NULL;
    if (name && g_str_has_prefix(name, PROBE) && !libclang.isInvalidDeclaration(cursor)) {
        guint64 index = g_ascii_strtoull(name + strlen(PROBE), NULL, 10);
        if (index < ((GArray *)probes)->len)
            g_array_index((GArray *)probes, CXCursor, index) = cursor;
    }
    return CXChildVisit_Continue;
}

bool macros_evaluate(Unit *unit, Model *model, FileFilter public, const void *context,
                     GError **error)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const char, path, unit->parsed->included) {
        const Source *source = public(path_real(path), context)
                                   ? source_load(unit->setting->sources, path, NULL)
                                   : NULL;
        if (source)
            add_candidates(model, source, seen, candidates);
    }
    if (candidates->len == 0)
        return true;
    /* A handle such as ((void *)1) is a number to the program too; 5 is the class of pointers. */
    EACH (const Constant, constant, candidates)
        g_string_append_printf(
            unit->appendix,
            "#ifdef %1$s\nstatic const __auto_type " PROBE "%2$u = __builtin_choose_expr("
            "__builtin_classify_type(%1$s) == 5, (__INTPTR_TYPE__)(%1$s), (%1$s));\n#endif\n",
            constant->name, constant_index);
    unit->options |= CXTranslationUnit_SkipFunctionBodies;
    if (!unit_parse(unit, error))
        return false;
    g_autoptr(GArray) probes = g_array_new(FALSE, TRUE, sizeof(CXCursor));
    g_array_set_size(probes, candidates->len);
    libclang.visitChildren(libclang.getTranslationUnitCursor(unit->parsed->unit), read_probe,
                           probes);
    EACH (Constant, constant, candidates) {
        CXCursor probe = g_array_index(probes, CXCursor, constant_index);
        if (probe.kind == CXCursor_VarDecl && cursor_integer(probe, &constant->value))
            g_ptr_array_add(model->constants, constant);
    }
    return true;
}
