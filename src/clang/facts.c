#include "clang/facts.h"

#include "base/error.h"
#include "base/words.h"
#include "clang/fact_names.h"
#include "clang/header_facts.h"
#include "clang/translation.h"

#include <string.h>

enum {
    NO_ANSWER = -1
};

typedef struct {
    Fact fact;
    size_t directive;
    char *old_value; /* NULL when undefined */
} Question;

static void clear_question(void *question)
{
    g_free(((Question *)question)->old_value);
}

static const char basic_headers[] = "stddef.h stdint.h stdatomic.h stdarg.h stdbool.h sys/types.h";
static const char more_headers[] = "stddef.h stdint.h stdatomic.h stdarg.h stdbool.h sys/types.h "
                                   "stdio.h time.h wchar.h signal.h pthread.h semaphore.h dirent.h "
                                   "sys/socket.h sys/stat.h sys/time.h sys/resource.h sys/uio.h "
                                   "netinet/in.h";

/* Only a literal is an answer; `#define SIZEOF_LONG sizeof(long)` is right on every target. */
static bool read_old_value(const Directive *directive, char **value)
{
    *value = NULL;
    if (directive->kind != DIRECTIVE_DEFINE)
        return true;
    Lexer lexer = lexer_for_fragment(directive->body);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_NUMBER && !*value) {
            *value =
                g_strdup_printf("%" G_GUINT64_FORMAT, g_ascii_strtoull(token.text.start, NULL, 0));
        } else if (!token_is(token, '(') && !token_is(token, ')')) {
            g_clear_pointer(value, g_free);
            return false;
        }
    }
    if (!*value)
        *value = g_strdup("");
    return true;
}

static void append_question(GString *probe, const Fact *fact)
{
    switch (fact->kind) {
    case FACT_SIZE:
    case FACT_HAVE_TYPE:
    case FACT_NEEDS_TYPE:
        g_string_append_printf(probe, "sizeof(%s)", fact->type);
        break;
    case FACT_SIZE_EXPONENT:
        g_string_append_printf(probe, "__builtin_ctz(sizeof(%s))", fact->type);
        break;
    case FACT_BITS:
        g_string_append_printf(probe, "8 * sizeof(%s)", fact->type);
        break;
    case FACT_ALIGNMENT:
        g_string_append_printf(probe, "__builtin_offsetof(struct { char c; %s m; }, m)",
                               fact->type);
        break;
    case FACT_BIG_ENDIAN:
        g_string_append(probe, "__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__");
        break;
    case FACT_LARGE_FILES:
        g_string_append(probe, "sizeof(long) == 4");
        break;
    case FACT_HAVE_HEADER:
        g_string_append(probe, "0");
        break;
    }
}

/* One question a line, so that an error's line says which has no answer. */
static char *write_probe(const Source *source, const GArray *questions, const char *headers)
{
    GString *probe = g_string_new("#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n");
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        if (!slice_is(line->name, "_FILE_OFFSET_BITS") && !slice_is(line->name, "_TIME_BITS"))
            continue;
        if (line->kind == DIRECTIVE_DEFINE)
            g_string_append_printf(probe, "%.*s\n", (int)line->line.length, line->line.start);
        else if (line->kind == DIRECTIVE_UNSET && slice_is(line->name, "_FILE_OFFSET_BITS"))
            g_string_append(probe, "#define _FILE_OFFSET_BITS 64\n");
    }
    g_auto(GStrv) names = g_strsplit(headers, " ", -1);
    for (char **name = names; *name; name++)
        g_string_append_printf(probe, "#if __has_include(<%s>)\n#include <%s>\n#endif\n", *name,
                               *name);
    for (guint i = 0; i < questions->len; i++) {
        g_string_append_printf(probe, "enum { abicheck_%u = ", i);
        append_question(probe, &g_array_index(questions, Question, i).fact);
        g_string_append(probe, " };\n");
    }
    return g_string_free(probe, FALSE);
}

Strings *facts_probe_flags(const Setting *setting, const Flags *flags)
{
    g_autoptr(Strings) all = g_ptr_array_new();
    setting_add_flags(setting, flags, all);
    Strings *kept = g_ptr_array_new();
    strings_add(kept, "-fno-builtin");
    for (guint i = 0; i < all->len; i++) {
        const char *flag = all->pdata[i];
        if (is_one_of(flag, "-I -isystem -iquote -idirafter -include -imacros"))
            i++;
        else if (!strchr("DU", flag[1]) || flag[2] == '_')
            strings_add(kept, flag);
    }
    return kept;
}

void facts_read_answers(const Translation *parsed, int64_t *answers, guint count)
{
    for (guint i = 0; i < count; i++)
        answers[i] = NO_ANSWER;
    g_autoptr(GArray) cursors = cursor_children(libclang.getTranslationUnitCursor(parsed->unit));
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        if (cursor.kind != CXCursor_EnumDecl || translation_error_in(parsed, cursor))
            continue;
        g_autoptr(GArray) constants = cursor_children(cursor);
        CXCursor constant = g_array_index(constants, CXCursor, MAX(constants->len, 1) - 1);
        g_autofree char *name = constants->len ? cursor_name(constant) : g_strdup("");
        guint64 index = 0;
        if (g_str_has_prefix(name, "abicheck_") &&
            g_ascii_string_to_unsigned(name + strlen("abicheck_"), 10, 0, count - 1, &index, NULL))
            answers[index] = libclang.getEnumConstantDeclValue(constant);
    }
}

static const int64_t *ask(const Setting *setting, const Flags *flags, const char *probe,
                          guint count, GError **error)
{
    /* Every configuration and revision asks the same. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static GHashTable *known;
    g_autoptr(Strings) arguments = facts_probe_flags(setting, flags);
    g_autoptr(Strings) parts = g_ptr_array_copy(arguments, NULL, NULL);
    strings_add_all(parts, setting->library.folders);
    strings_add_all(parts, setting->target->flags);
    strings_add_vector(parts,
                       (char *[]){(char *)setting->target->triple, flags->is_cxx ? "C++" : "C",
                                  target_by_clang(setting->target, flags) ? "clang" : "gcc",
                                  (char *)probe, NULL});
    const char *key = intern_take(strings_join(parts, "\n"));
    pthread_mutex_lock(&lock);
    known = known ? known : g_hash_table_new(NULL, NULL);
    int64_t *answers = g_hash_table_lookup(known, key);
    pthread_mutex_unlock(&lock);
    if (answers)
        return answers;

    g_autoptr(Overlay) overlay = overlay_new(setting);
    g_autoptr(Translation) parsed =
        translation_new(setting, flags, arguments, probe, overlay, 0, error);
    if (!parsed)
        return NULL;
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lock);
    if (!(answers = g_hash_table_lookup(known, key))) {
        answers = g_new(int64_t, count);
        facts_read_answers(parsed, answers, count);
        g_hash_table_insert(known, (void *)key, answers);
    }
    return answers;
}

static bool is_builtin(const char *type)
{
    return g_str_has_prefix(type, "__");
}

/* Whether the macro changes, and to what. */
static bool new_value(Setting *setting, const Question *question, int64_t answer,
                      const char **value)
{
    const char *old = question->old_value;
    const char *type = question->fact.type;
    bool was_true = old && strcmp(old, "0") != 0;
    *value = NULL;
    switch (question->fact.kind) {
    case FACT_LARGE_FILES:
        *value = "64";
        return answer > 0;
    case FACT_HAVE_HEADER:
        *value = was_true ? NULL : "1";
        return header_fact_holds(setting, type, was_true) != was_true;
    case FACT_NEEDS_TYPE:
        return was_true && answer == NO_ANSWER;
    case FACT_HAVE_TYPE:
    case FACT_BIG_ENDIAN:
        *value = answer > 0 ? "1" : NULL;
        return (answer > 0) != was_true;
    case FACT_SIZE_EXPONENT:
        *value = arena_printf(setting->arena, "%" G_GINT64_FORMAT, answer);
        return answer != NO_ANSWER && was_true && strcmp(*value, old) != 0;
    case FACT_SIZE:
    case FACT_BITS:
    case FACT_ALIGNMENT:
        break;
    }
    /* Zero says that configure did not find the type, which holds for all but the built-in ones. */
    if (!old || !*old || (!was_true && !is_builtin(type)))
        return false;
    if (answer != NO_ANSWER || is_builtin(type)) {
        *value = arena_printf(setting->arena, "%" G_GINT64_FORMAT, MAX(answer, 0));
        return strcmp(*value, old) != 0;
    }
    if (target_is_host(setting->target))
        return false;
    OwnFact own = {intern_take(g_strdup_printf(
                       "%s(%s)", question->fact.kind == FACT_SIZE ? "sizeof" : "_Alignof", type)),
                   g_intern_string(old)};
    guint index = 0;
    while (index < setting->own_facts->len &&
           ((const OwnFact *)setting->own_facts->pdata[index])->expression != own.expression)
        index++;
    if (index == setting->own_facts->len)
        g_ptr_array_add(setting->own_facts, arena_copy(setting->arena, &own, sizeof own));
    *value = arena_printf(setting->arena, OWN_FACT "%u", index);
    return true;
}

static GArray *find_questions(const Setting *setting, const Source *source)
{
    GArray *questions = g_array_new(FALSE, FALSE, sizeof(Question));
    g_array_set_clear_func(questions, clear_question);
    bool generated = source_is_generated(source);
    for (size_t i = 0; i < source->directive_count; i++) {
        Question question = {.directive = i};
        /* Large file support is the project's choice, not a dependency's. */
        if (fact_recognise(source, generated, &source->directives[i], &question.fact) &&
            (question.fact.kind != FACT_LARGE_FILES ||
             setting_home_of(setting, source->path) == HOME_PROJECT) &&
            (question.fact.kind != FACT_HAVE_HEADER ||
             setting->target->abi->system != SYSTEM_GLIBC) &&
            read_old_value(&source->directives[i], &question.old_value))
            g_array_append_val(questions, question);
    }
    return questions;
}

bool facts_are_in(const Setting *setting, const Source *source)
{
    g_autoptr(GArray) questions = find_questions(setting, source);
    return questions->len > 0;
}

bool facts_recompute(Setting *setting, const Flags *flags, const Source *source, GArray *out,
                     GError **error)
{
    g_autoptr(GArray) questions = find_questions(setting, source);
    if (questions->len == 0)
        return true;
    setting->is_configured |= source_is_generated(source);
    g_autofree char *probe = write_probe(source, questions, basic_headers);
    const int64_t *answers = ask(setting, flags, probe, questions->len, error);
    for (guint i = 0; answers && i < questions->len; i++) {
        const char *type = g_array_index(questions, Question, i).fact.type;
        if (answers[i] == NO_ANSWER && type && !is_builtin(type)) {
            g_autofree char *wider = write_probe(source, questions, more_headers);
            answers = ask(setting, flags, wider, questions->len, error);
            break;
        }
    }
    for (guint i = 0; answers && i < questions->len; i++) {
        const Question *question = &g_array_index(questions, Question, i);
        NewValue change = {.directive = question->directive};
        if (!new_value(setting, question, answers[i], &change.value))
            continue;
        g_array_append_val(out, change);
        Slice name = source->directives[question->directive].name;
        g_autofree char *line = g_strdup_printf(
            "%s: %s: %.*s %s -> %s", setting->target->name, source->path, (int)name.length,
            name.start, question->old_value ? question->old_value : "undefined",
            !change.value                              ? "undefined"
            : g_str_has_prefix(change.value, OWN_FACT) ? "measured where its type is declared"
                                                       : change.value);
        strings_add_once(setting->log, line);
    }
    return answers != NULL;
}

bool facts_fit_library(Setting *setting, const Flags *flags, GError **error)
{
    const Target *target = setting->target;
    if (!target->sysroot || target->freestanding || flags->is_cxx)
        return true;
    const int64_t *fits = ask(setting, flags,
                              "#include <stdint.h>\nenum { abicheck_0 = sizeof(int64_t) == 8 && "
                              "sizeof(intptr_t) == sizeof(void *) };\n",
                              1, error);
    return fits && (*fits != 0 || fail(error,
                                       "the sysroot %s is for another word size, and not for %s\n  "
                                       "correct it in abicheck.yaml",
                                       target->sysroot, target->name));
}
