/* The tokens that the preprocessor and its users know by name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A token's spelling, by its number in a Lexicon. Identifiers have the even numbers. */
typedef uint32_t Word;

typedef enum {
    IS_NONE,
    IS_KEYWORD,
    IS_STRUCT,
    IS_UNION,
    IS_ENUM,
    IS_ATTRIBUTE, /* the brackets after it hold no parameters */
    IS_TYPEOF,    /* the same, and it names a type */
    IS_SIZE,
    IS_ASSERTION,
    IS_CONSTEXPR,
    IS_COMPARISON,
    IS_OPENING,
    IS_CLOSING,
} WordClass;

// clang-format off
#define FIXED_NAMES(F) \
    /* No identifier is spelled like these, so the macro table can keep other state under them. */ \
    F(SCOPE, "<scope>", NONE) F(PACKING, "<packing>", NONE) F(HISTORY, "<history>", NONE) \
    F(DEFINED, "defined", NONE) F(VA_ARGS, "__VA_ARGS__", NONE) F(VA_OPT, "__VA_OPT__", NONE) \
    F(PRAGMA, "_Pragma", NONE) F(LINE, "__LINE__", NONE) F(COUNTER, "__COUNTER__", NONE) \
    F(FILE, "__FILE__", NONE) F(FILE_NAME, "__FILE_NAME__", NONE) \
    F(BASE_FILE, "__BASE_FILE__", NONE) F(INCLUDE_LEVEL, "__INCLUDE_LEVEL__", NONE) \
    F(HAS_INCLUDE, "__has_include", NONE) F(HAS_INCLUDE_NEXT, "__has_include_next", NONE) \
    F(STRICT_ANSI, "__STRICT_ANSI__", NONE) \
    F(CPLUSPLUS, "__cplusplus", NONE) F(TRUE, "true", KEYWORD) \
    F(CHAR_UNSIGNED, "__CHAR_UNSIGNED__", NONE) \
    F(STRUCT, "struct", STRUCT) F(CLASS, "class", STRUCT) F(UNION, "union", UNION) \
    F(ENUM, "enum", ENUM) F(TYPEDEF, "typedef", KEYWORD) F(EXTERN, "extern", KEYWORD) \
    F(NAMESPACE, "namespace", KEYWORD) F(USING, "using", KEYWORD) F(TEMPLATE, "template", KEYWORD) \
    F(OPERATOR, "operator", KEYWORD) F(FINAL, "final", KEYWORD) F(CASE, "case", KEYWORD) \
    F(NOEXCEPT, "noexcept", KEYWORD) F(EXPLICIT, "explicit", KEYWORD) F(AUTO, "auto", KEYWORD) \
    F(CONST, "const", KEYWORD) F(VOLATILE, "volatile", KEYWORD) F(STATIC, "static", KEYWORD) \
    F(VOID, "void", KEYWORD) F(CHAR, "char", KEYWORD) F(SHORT, "short", KEYWORD) \
    F(INT, "int", KEYWORD) F(LONG, "long", KEYWORD) F(UNSIGNED, "unsigned", KEYWORD) \
    F(SIGNED, "signed", KEYWORD) F(FLOAT, "float", KEYWORD) F(DOUBLE, "double", KEYWORD) \
    F(CONSTEXPR, "constexpr", CONSTEXPR) F(CONSTEVAL, "consteval", CONSTEXPR) \
    F(CONCEPT, "concept", CONSTEXPR) F(GENERIC, "_Generic", KEYWORD) \
    F(ATTRIBUTE, "__attribute__", ATTRIBUTE) F(ATTRIBUTE_2, "__attribute", ATTRIBUTE) \
    F(ALIGNAS, "alignas", ATTRIBUTE) F(ALIGNAS_2, "_Alignas", ATTRIBUTE) \
    F(DECLSPEC, "__declspec", ATTRIBUTE) F(BIT_INT, "_BitInt", ATTRIBUTE) \
    F(ERROR, "error", NONE) F(ERROR_2, "__error__", NONE) \
    F(ALIAS, "alias", NONE) F(ALIAS_2, "__alias__", NONE) \
    F(TYPEOF, "typeof", TYPEOF) F(TYPEOF_2, "__typeof__", TYPEOF) F(TYPEOF_3, "__typeof", TYPEOF) \
    F(TYPEOF_4, "typeof_unqual", TYPEOF) F(TYPEOF_5, "__typeof_unqual__", TYPEOF) \
    F(DECLTYPE, "decltype", TYPEOF) F(DECLTYPE_2, "__decltype", TYPEOF) \
    F(SIZEOF, "sizeof", SIZE) F(ALIGNOF, "alignof", SIZE) F(ALIGNOF_2, "_Alignof", SIZE) \
    F(ALIGNOF_3, "__alignof__", SIZE) F(ALIGNOF_4, "__alignof", SIZE) \
    F(OFFSETOF, "__builtin_offsetof", SIZE) \
    F(STATIC_ASSERT, "static_assert", ASSERTION) F(STATIC_ASSERT_2, "_Static_assert", ASSERTION)

#define FIXED_SIGNS(F) \
    /* The end of the input; an empty argument of ##; and text that was not understood. */ \
    F(END, "<end>", NONE) F(PLACEMARKER, "<nothing>", NONE) F(GAP, "<gap>", NONE) \
    F(OPEN, "(", OPENING) F(CLOSE, ")", CLOSING) F(OPEN_SQUARE, "[", OPENING) \
    F(CLOSE_SQUARE, "]", CLOSING) F(OPEN_BRACE, "{", OPENING) F(CLOSE_BRACE, "}", CLOSING) \
    F(COMMA, ",", NONE) F(SEMICOLON, ";", NONE) F(COLON, ":", NONE) F(COLONS, "::", NONE) \
    F(QUESTION, "?", NONE) F(HASH, "#", NONE) F(PASTE, "##", NONE) F(ELLIPSIS, "...", NONE) \
    F(DOT, ".", NONE) F(ARROW, "->", NONE) F(ASSIGN, "=", NONE) F(PLUS, "+", NONE) \
    F(MINUS, "-", NONE) F(STAR, "*", NONE) F(SLASH, "/", NONE) F(PERCENT, "%", NONE) \
    F(TILDE, "~", NONE) F(AMPERSAND, "&", NONE) F(BAR, "|", NONE) F(CARET, "^", NONE) \
    F(AND, "&&", NONE) F(OR, "||", NONE) F(SHIFT_LEFT, "<<", NONE) F(SHIFT_RIGHT, ">>", NONE) \
    F(NOT, "!", COMPARISON) F(LESS, "<", COMPARISON) F(GREATER, ">", COMPARISON) \
    F(AT_MOST, "<=", COMPARISON) F(AT_LEAST, ">=", COMPARISON) F(EQUAL, "==", COMPARISON) \
    F(UNEQUAL, "!=", COMPARISON)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of names.
#define POSITION(name, spelling, class) POSITION_OF_##name,
enum { FIXED_NAMES(POSITION) FIXED_NAME_COUNT };
enum { FIXED_SIGNS(POSITION) FIXED_SIGN_COUNT };
#undef POSITION

#define NAME(name, spelling, class) WORD_##name = 2 * POSITION_OF_##name,
#define SIGN(name, spelling, class) WORD_##name = 2 * POSITION_OF_##name + 1,
enum { FIXED_NAMES(NAME) FIXED_SIGNS(SIGN) };
#undef NAME
#undef SIGN
// clang-format on

static inline bool word_is_name(Word word)
{
    return word % 2 == 0;
}

static inline WordClass word_class(Word word)
{
#define CLASS(name, spelling, class) [WORD_##name] = IS_##class,
    static const uint8_t classes[] = {FIXED_NAMES(CLASS) FIXED_SIGNS(CLASS)};
#undef CLASS
    return word < sizeof classes ? (WordClass)classes[word] : IS_NONE;
}
// NOLINTEND(bugprone-macro-parentheses)

static inline bool word_is_tag_keyword(Word word)
{
    WordClass class = word_class(word);
    return class == IS_STRUCT || class == IS_UNION || class == IS_ENUM;
}

/* An identifier that is none of the keywords above. */
static inline bool word_is_plain_name(Word word)
{
    return word_is_name(word) && word_class(word) == IS_NONE;
}

/* That, or a keyword which is none in C. */
static inline bool word_may_be_name(Word word)
{
    return word_is_plain_name(word) || word == WORD_CLASS || word == WORD_NAMESPACE ||
           word == WORD_USING || word == WORD_TEMPLATE || word == WORD_OPERATOR ||
           word == WORD_FINAL || word == WORD_NOEXCEPT || word == WORD_EXPLICIT ||
           word == WORD_CONCEPT || word == WORD_CONSTEVAL;
}
