#include "clang/fact_names.h"

#include "base/paths.h"
#include "base/words.h"

#include <string.h>

bool source_is_generated(const Source *source)
{
    enum {
        BANNER_BYTES = 600
    };
    g_autofree char *banner =
        g_ascii_strdown(source->text.start, (gssize)MIN(source->text.length, BANNER_BYTES));
    if (strcasestr(path_name(source->path), "conf") || strstr(banner, "generated"))
        return true;
    for (size_t i = 0; i < source->directive_count; i++)
        if (source->directives[i].kind == DIRECTIVE_UNSET)
            return true;
    g_autofree char *template = g_strconcat(source->path, ".in", NULL);
    return path_is_file(template);
}

/* Autoheader's comment above the line keeps the real spelling: "The size of `void *',". Returns
 * what stands between the opening, one more sign and the closing sign, or NULL. */
static const char *spelling_in_comment(const Source *source, const Directive *directive,
                                       const char *opening, char closing)
{
    const char *end = directive->line.start;
    while (end > source->text.start && end[-1] != '\n')
        end--;
    const char *start = end - (end > source->text.start);
    while (start > source->text.start && start[-1] != '\n')
        start--;
    if (!g_str_has_prefix(start, opening) || !strchr("`'<", start[strlen(opening)]))
        return NULL;
    start += strlen(opening) + 1;
    size_t length = strspn(start, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_ */.-");
    return length > 0 && start[length] == closing ? intern_take(g_strndup(start, length)) : NULL;
}

static char *builtin_from_words(const char *lower)
{
    g_auto(GStrv) words = g_strsplit(lower, "_", -1);
    g_autoptr(GString) type = g_string_new("");
    for (char **word = words; *word; word++) {
        const char *c = is_one_of(*word, "p ptr pointer")             ? (type->len ? "*" : "void *")
                        : is_one_of(*word, "voidp voidptr")           ? "void *"
                        : is_one_of(*word, "longlong llong")          ? "long long"
                        : strcmp(*word, "longdouble") == 0            ? "long double"
                        : strcmp(*word, "complex") == 0               ? "_Complex"
                        : strcmp(*word, "bool") == 0                  ? "_Bool"
                        : is_one_of(*word, "ushort uint ulong uchar") ? *word + 1
                        : is_one_of(*word, "void char short int long float double signed unsigned")
                            ? *word
                            : NULL;
        if (!c && **word)
            return NULL;
        if (c)
            g_string_append_printf(type, "%s%s", type->len ? " " : "", c);
    }
    return type->len ? g_strdup(type->str) : NULL;
}

/* Undoes the spelling of a type as part of a macro's name; NULL when it is no C type. */
static const char *type_from_name(const char *upper)
{
    g_autofree char *lower = g_ascii_strdown(upper, -1);
    char *type = builtin_from_words(lower);
    if (type)
        return intern_take(type);
    if (g_str_has_suffix(lower, "_t") || is_one_of(lower, "__int128 __float128 va_list"))
        return g_intern_string(lower);
    if (is_one_of(lower, "sizet ssizet offt timet"))
        return intern_take(g_strdup_printf("%.*s_t", (int)strlen(lower) - 1, lower));
    if (g_str_has_prefix(lower, "struct_"))
        return intern_take(g_strconcat("struct ", lower + strlen("struct_"), NULL));
    if (is_one_of(lower, "int8 int16 int32 int64 uint8 uint16 uint32 uint64 wchar intptr uintptr"))
        return intern_take(g_strconcat(lower, "_t", NULL));
    return NULL;
}

/* What follows `marker` where it starts the name or, with `prefixed`, a word in it. */
static const char *after(const char *name, const char *marker, bool prefixed)
{
    for (const char *at = name; (at = strstr(at, marker)); at++)
        if (at == name || (prefixed && at[-1] == '_'))
            return at + strlen(marker);
    return NULL;
}

static bool recognise_measure(const Source *source, bool generated, const Directive *directive,
                              const char *name, Fact *fact)
{
    static const struct {
        const char *marker;
        FactKind kind;
    } markers[] = {
        {"SIZEOF_", FACT_SIZE},         {"SIZE_OF_", FACT_SIZE},
        {"ALIGNOF_", FACT_ALIGNMENT},   {"ALIGNMENT_OF_", FACT_ALIGNMENT},
        {"ALIGNMENT_", FACT_ALIGNMENT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(markers); i++) {
        const char *rest = after(name, markers[i].marker, generated);
        if (!rest)
            continue;
        const char *spelled = spelling_in_comment(source, directive, "/* The size of ", '\'');
        *fact = (Fact){markers[i].kind, spelled ? spelled : type_from_name(rest)};
        g_autofree char *prefix = g_strndup(name, (size_t)(rest - name));
        bool is_exponent = !spelled && name_has_word(prefix, "lg log log2");
        fact->kind = is_exponent ? FACT_SIZE_EXPONENT : fact->kind;
        return fact->type && (spelled || !name_has_word(prefix, "max min bit bits")) &&
               (!is_exponent || markers[i].kind == FACT_SIZE);
    }
    return false;
}

static bool has_value(const Directive *directive, unsigned value)
{
    Lexer lexer = lexer_for_fragment(directive->body);
    Token token = lexer_next(&lexer);
    token = token_is(token, '(') ? lexer_next(&lexer) : token;
    return token.kind == TOKEN_NUMBER && g_ascii_strtoull(token.text.start, NULL, 0) == value;
}

/* Projects also write LONG_SIZE or BITS_PER_LONG. Such a name may be a limit of the project's own,
 * so it counts only where its value is the host's word. */
static bool recognise_word_size(const Directive *directive, const char *name, Fact *fact)
{
    bool in_bits = has_value(directive, 8 * sizeof(void *));
    if ((!in_bits && !has_value(directive, sizeof(void *))) || strstr(name, "LONG_LONG") ||
        name_has_word(name, "max min"))
        return false;
    const char *pattern = in_bits ? "(^|_)(BITS_PER_(?&type)|(?&type)_?(BITS?|WIDTH))$(?(DEFINE)(?<"
                                    "type>LONG|POINTER|PTR|VOID_?P|SIZE_T))"
                                  : "(^|_)(BYTES_PER_(?&type)|(?&type)_?(BYTES|SIZE))$(?(DEFINE)(?<"
                                    "type>LONG|POINTER|PTR|VOID_?P|SIZE_T))";
    *fact = (Fact){in_bits ? FACT_BITS : FACT_SIZE, strstr(name, "LONG") ? "long" : "void *"};
    return text_matches(name, pattern);
}

bool fact_recognise(const Source *source, bool generated, const Directive *directive, Fact *fact)
{
    char name[128];
    bool defines = directive->kind == DIRECTIVE_DEFINE;
    bool denies =
        directive->kind == DIRECTIVE_UNSET || (directive->kind == DIRECTIVE_UNDEF && generated);
    if ((!defines && !denies) || directive->name.length >= sizeof name)
        return false;
    memcpy(name, directive->name.start, directive->name.length);
    name[directive->name.length] = '\0';

    if (g_strcmp0(after(name, "WORDS_BIGENDIAN", generated), "") == 0) {
        /* Autoconf also defines it for Apple's universal builds, under a test of its own. */
        *fact = (Fact){FACT_BIG_ENDIAN, NULL};
        return directive == source->directives || !defines ||
               !slice_holds(directive[-1].line, "__BIG_ENDIAN__");
    }
    if (directive->kind == DIRECTIVE_UNSET && strcmp(name, "_FILE_OFFSET_BITS") == 0) {
        *fact = (Fact){FACT_LARGE_FILES, NULL};
        return true;
    }
    /* Every target has the other built-in types. */
    const char *had = after(name, "HAVE_", generated);
    if (had && generated && g_str_has_suffix(had, "_H")) {
        const char *spelled =
            spelling_in_comment(source, directive, "/* Define to 1 if you have the ", '>');
        *fact = (Fact){FACT_HAVE_HEADER, spelled ? spelled : g_intern_string(had)};
        return true;
    }
    if (had && is_one_of(had, "__INT128 __INT128_T __UINT128_T __FLOAT128 UNSIGNED___INT128")) {
        *fact = (Fact){FACT_HAVE_TYPE, strstr(had, "FLOAT") ? "__float128" : "__int128"};
        return true;
    }
    if (had && defines &&
        (g_str_has_suffix(had, "_INT128") ||
         is_one_of(had, "TI_MODE INT128 UINT128 UINT128_T INT128_T"))) {
        *fact = (Fact){FACT_NEEDS_TYPE, "__int128"};
        return true;
    }
    return defines && (recognise_measure(source, generated, directive, name, fact) ||
                       (generated && recognise_word_size(directive, name, fact)));
}

const char *fact_suspect_value(const Abi *host, const Target *target, const Source *source,
                               const Directive *directive)
{
    Fact fact;
    if (directive->kind != DIRECTIVE_DEFINE || fact_recognise(source, true, directive, &fact))
        return NULL;
    g_autofree char *name = g_strndup(directive->name.start, directive->name.length);
    bool is_set = has_value(directive, 1) ||
                  lexer_next(&(Lexer){directive->body.start,
                                      directive->body.start + directive->body.length, false})
                          .kind == TOKEN_END;
    /* A type of 64 bits that was chosen because the host's long has them. */
    if ((target->abi->pointer_bytes != host->pointer_bytes ||
         target->abi->system == SYSTEM_WINDOWS) &&
        strstr(name, "64") && host->pointer_bytes == 8 &&
        slice_matches(directive->body,
                      "^\\s*((un)?signed\\s+)?long(\\s+(int|unsigned))*\\s*(/[*/].*)?$"))
        return "long long";
    if (target->abi->pointer_bytes != host->pointer_bytes) {
        if (name_has_word(name, "word wordsize long pointer ptr voidp arch address addr machine "
                                "cpu host native platform bitness limb register") &&
            !name_has_word(name, "cache cacheline max min") && !strstr(name, "LONG_LONG") &&
            (has_value(directive, host->pointer_bytes) ||
             has_value(directive, 8 * host->pointer_bytes)))
            return has_value(directive, host->pointer_bytes) ? "4" : "32";
        if (is_set &&
            text_matches(
                name,
                "(^|_)(I?LP64|64_?BITS?|BITS?_?64|SIXTY_FOUR_BIT\\w*|(ARCH|IS|HOST|CPU)_?64)(_|$)"))
            return "";
    }
    if (is_set && target->abi->family != host->family &&
        text_matches(name, "(^|_)(X86_?64|AMD64|X64|AARCH64|ARM64)(_|$)"))
        return "";
    return is_set && target->abi->big_endian != host->big_endian && name_has_word(name, "endian") &&
                   name_has_word(name, "little big")
               ? ""
               : NULL;
}
