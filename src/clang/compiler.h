/* What a compiler says of itself: its macros, its folders and its answers to __has_attribute and
 * the like. Safe to use from any thread. */
#pragma once

#include "base/lock.h"
#include "model/flags.h"
#include "model/target.h"

/* The file in which the parser finds the compiler's macros; it is not on disk. */
#define POSE_FILE "/abicheck-compiler.h"

/* Lives as long as the program. All strings are interned. */
typedef struct {
    const char *triple;
    Strings *command;        /* with the flags it was asked with; empty when it is not installed */
    const char *machine;     /* its triple, if it is installed */
    const char *standard;    /* the -std= flag that the build implies; NULL if it gives one */
    GHashTable *macros;      /* name -> what follows it in its #define */
    Strings *operators;      /* those of compiler_operators that it has */
    const char *folder;      /* of its own headers; NULL when it is not installed */
    Strings *system_folders; /* the others that it searches, in order */
    Strings *headers;        /* gcc's own, by name; empty for clang, and where they are not known */
    GHashTable *answers;     /* "__has_builtin(x)" -> its value; under `lock` */
    Strings *cxx_folders;    /* those of the C++ library, which come first */
    bool is_cxx;
    bool lacks_elifdef; /* as gcc does with -std=c11; libclang always has it */
    bool described;
    pthread_mutex_t lock;
} Compiler;

/* Those that take a name, such as __has_attribute; then those that do not. Each ends with NULL. */
extern const char *const compiler_operators[], *const compiler_plain_operators[];

/* Makes an empty one where the key is new. `target` may be NULL. */
Compiler *compiler_by_key(const Target *target, const char *key);
/* The program with no flags. It has no machine when it cannot be asked. */
const Compiler *compiler_plain(const char *name);
/* Runs the program and fills the compiler in; the caller holds its lock. False when the program is
 * missing, refuses the flags, or is like neither gcc nor clang. */
bool compiler_ask(Compiler *compiler, const Strings *program, const Strings *flags);
/* Adds the questions that common headers ask. */
void compiler_add_usual_questions(Strings *questions);
/* Adds to `answers` those for questions such as "__has_builtin(x)". */
bool compiler_answer(Compiler *compiler, const Strings *questions, GError **error);

/* False for a clang that is not installed: libclang then stands in as itself. */
bool compiler_is_known(const Compiler *compiler);
bool compiler_is_clang(const Compiler *compiler);
/* The value of __cplusplus, or 0. */
long compiler_cxx_version(const Compiler *compiler);

/* The value of __STDC_VERSION__, or 0. */
long compiler_c_version(const Compiler *compiler);

/* The folders that a compiler's -v output lists for #include <...>, as real paths. It ran in
 * `folder`. */
void search_list_read(const char *remarks, const char *folder, Strings *out);

enum {
    C17_VERSION = 201710,
    C23_VERSION = 202311,
    CXX17_VERSION = 201703
};
