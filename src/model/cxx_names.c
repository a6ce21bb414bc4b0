#include "model/cxx_names.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

/* Itanium C++ ABI, 3.4. Its header is for C++ alone. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

bool name_is_mangled(const char *symbol)
{
    /* The vector variants of a C function start with _ZGV too, and a letter for the machine. */
    return symbol[0] == '_' && symbol[1] == 'Z' &&
           !(g_str_has_prefix(symbol, "_ZGV") && g_ascii_islower(symbol[4]));
}

static char *demangle(const char *symbol)
{
    g_autofree char *bare = g_strndup(symbol, strcspn(symbol, "@"));
    int status = 0;
    char *text = __cxa_demangle(bare, NULL, NULL, &status);
    char *whole = g_strconcat(text ? text : bare, symbol + strlen(bare), NULL);
    free(text);
    return whole;
}

const char *name_demangled(const char *symbol)
{
    return symbol && name_is_mangled(symbol) ? intern_take(demangle(symbol)) : symbol;
}

Artifact name_artifact(const char *symbol)
{
    if (!name_is_mangled(symbol) || !symbol[2] || !strchr("TGZ", symbol[2]))
        return ARTIFACT_NONE;
    if (symbol[2] != 'T' || !symbol[3])
        return g_str_has_prefix(symbol, "_ZGT") ? ARTIFACT_THUNK : ARTIFACT_OF_VARIABLE;
    return symbol[3] == 'V'            ? ARTIFACT_VTABLE
           : strchr("TCIS", symbol[3]) ? ARTIFACT_OF_CLASS
           : strchr("hvc", symbol[3])  ? ARTIFACT_THUNK
                                       : ARTIFACT_OF_VARIABLE;
}

static bool starts_operator(const char *at)
{
    return g_str_has_prefix(at, "operator") && !g_ascii_isalnum(at[8]) && at[8] != '_';
}

/* The first of `signs` outside any brackets, or the end. An operator's name ends the search. */
static const char *find_outside(const char *name, const char *signs)
{
    const char *at = name;
    if (starts_operator(at))
        return at + strlen(at);
    for (int depth = 0; *at && (depth > 0 || !strchr(signs, *at)); at++)
        depth += (strchr("<([{", *at) != NULL) - (strchr(">)]}", *at) && depth > 0);
    return at;
}

const char *name_after_scope(const char *name)
{
    const char *end = strchr(name, ':') ? find_outside(name, ":") : "";
    return g_str_has_prefix(end, "::") ? end + 2 : NULL;
}

const char *name_unscoped(const char *name)
{
    for (const char *next; (next = name_after_scope(name));)
        name = next;
    return name;
}

/* The bracket that opens a function's parameters, or the end. */
static char *find_parameters(char *text)
{
    char *close = strrchr(text, ')');
    char *end = text + strlen(text);
    if (!close || strpbrk(close, ":>}"))
        return end;
    for (int depth = 0; close >= text; close--)
        if ((depth += (*close == ')') - (*close == '(')) == 0)
            return close;
    return end;
}

/* The instance of a function template has its result type before its name. */
static const char *skip_result(const char *head)
{
    for (const char *at = head; *(at = find_outside(at, " :"));) {
        head = *at == ' ' ? at + 1 : head;
        at++;
    }
    return head;
}

static size_t own_length(const char *name)
{
    const char *tag = strstr(name, "[abi:");
    size_t length = tag ? (size_t)(tag - name) : strlen(name);
    if (!starts_operator(name))
        return MIN(length, strcspn(name, "<"));
    if (name[length - 1] != '>' || is_one_of(name, "operator> operator>> operator-> operator<=>"))
        return length;
    for (int depth = 0; length > strlen("operator");) {
        length--;
        if ((depth += (name[length] == '>') - (name[length] == '<')) == 0)
            break;
    }
    return length - (name[length - 1] == ' ');
}

CxxName cxx_name(Arena *arena, const char *symbol)
{
    g_autofree char *whole = demangle(symbol);
    Artifact artifact = name_artifact(symbol);
    char *text = whole;
    if (artifact != ARTIFACT_NONE && symbol[2] != 'Z') {
        char *mark =
            strstr(whole, symbol[2] == 'T' && artifact == ARTIFACT_THUNK ? " to " : " for ");
        text = mark ? strchr(mark + 1, ' ') + 1 : whole;
    }
    if (artifact == ARTIFACT_VTABLE || artifact == ARTIFACT_OF_CLASS) {
        const char *derived = symbol[3] == 'C' ? strstr(text, "-in-") : NULL;
        const char *path = arena_string(arena, derived ? derived + strlen("-in-") : text);
        return (CxxName){path, path, "", "", strchr(path, '<') != NULL};
    }
    char *parameters = find_parameters(text);
    CxxName name = {.parameters = arena_string(arena, parameters)};
    *parameters = '\0';
    name.path = arena_string(arena, *name.parameters ? skip_result(text) : text);
    const char *own = name_unscoped(name.path);
    size_t length = *own ? own_length(own) : 0;
    name.scope =
        arena_printf(arena, "%.*s", own == name.path ? 0 : (int)(own - name.path) - 2, name.path);
    name.own = arena_printf(arena, "%.*s", (int)length, own);
    name.is_instance = strchr(name.scope, '<') || strchr(own + length, '<');
    return name;
}

const char *name_of_template(Arena *arena, const char *name)
{
    g_autoptr(GString) bare = g_string_new("");
    for (const char *next; name; name = next) {
        next = name_after_scope(name);
        size_t length = next ? strcspn(name, "<[:") : *name ? own_length(name) : 0;
        g_string_append_printf(bare, "%.*s%s", (int)length, name, next ? "::" : "");
    }
    return arena_string(arena, bare->str);
}

bool name_is_standard(const char *name)
{
    return name && (g_str_has_prefix(name, "std::") ||
                    (g_str_has_prefix(name, "__") && name_after_scope(name)));
}
