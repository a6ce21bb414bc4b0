/* One run of the parser: the syntax tree, the files it read and the errors it met. */
#pragma once

#include "base/file_filter.h"
#include "clang/compiler.h"
#include "clang/libclang.h"
#include "clang/overlay.h"

typedef struct {
    Place place; /* no file for a complaint about the flags */
    const char *message;
    CXFile file;
    unsigned offset;
    bool fatal;      /* macros may be missing after it, so nothing in the unit can be trusted */
    bool of_meaning; /* the syntax was understood */
    Spot bracket;    /* for an array bound that went negative, its first token after the [ */
} ParseError;

typedef struct {
    Arena *arena;
    CXIndex index;
    CXTranslationUnit unit;
    GPtrArray *errors; /* ParseError */
    Strings *included; /* every file read, as it was reached, in order */
    GHashTable *paths; /* CXFile -> real path */
    GArray *top_level; /* CXCursor; filled by translation_declarations */
    const Compiler *compiler;
    const Abi *abi;              /* that the parser posed as */
    Strings *unknown_attributes; /* the parser's warnings about those that it ignored */
    uint32_t pointer_bytes;
} Translation;

/* The name of the file that holds `main_text`; it is not on disk. */
#define MAIN_FILE "/abicheck-main.c"

/* Parses with `arguments`, posing as the compiler of `flags`. `options` are added to libclang's
 * CXTranslationUnit flags. Fails only where libclang gives no tree at all. */
Translation *translation_new(const Setting *setting, const Flags *flags, const Strings *arguments,
                             const char *main_text, const Overlay *overlay, unsigned options,
                             GError **error);
void translation_free(Translation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_free)

/* The file's real path; NULL for NULL. */
const char *translation_path(const Translation *translation, CXFile file);
/* For text from a macro, these give where the macro is used. The main file is no place. */
Place translation_place_at(const Translation *translation, CXSourceLocation location);
Place translation_place(const Translation *translation, CXCursor cursor);
/* The file of that place, which is much quicker to find than its line. */
const char *translation_file(const Translation *translation, CXCursor cursor);
bool translation_is_in(const Translation *translation, CXCursor cursor, FileFilter *files);
/* As cursor_declarations, but the whole unit is walked only once. Do not change the array. */
GArray *translation_declarations(const Translation *translation, CXCursor parent);
/* An error that lies inside the declaration, or NULL. */
const ParseError *translation_error_in(const Translation *translation, CXCursor cursor);
bool error_lies_in(const ParseError *error, CXCursor cursor);
bool error_is_missing_file(const ParseError *error);
bool error_is_failed_assertion(const ParseError *error);

/* A declaration's symbol without what the target's object files add to every name. Interned. */
const char *translation_symbol(const Translation *translation, CXCursor declaration);
const char *translation_plain_symbol(const Translation *translation, const char *decorated);
