/* The compiler that builds the project for a target, and what it says of itself. It is asked where
 * it is installed; elsewhere gcc's table stands in. Safe to use from any thread. */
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
    bool described;
    pthread_mutex_t lock;
} Compiler;

/* Those that take a name, such as __has_attribute; then those that do not. Each ends with NULL. */
extern const char *const compiler_operators[], *const compiler_plain_operators[];

/* Adds the program and the flags that choose the target. Fails, naming the package, where there is
 * none. */
bool compiler_command(const Target *target, const Flags *flags, Strings *out, GError **error);

Compiler *compiler_for(const Target *target, const Flags *flags, GError **error);

/* Those of the build's own compiler if that builds for the target, or else NULL. */
const Strings *compiler_system_folders(const Target *target, const Flags *flags);
/* Those of the gcc that is installed for the target, or else NULL. */
const Strings *compiler_usual_folders(const Target *target);
/* Whether the contract leaves the choice of the target's gcc to abicheck. */
bool compiler_is_usual(const Target *target);
/* Whether the host has a clang and no gcc. */
bool compiler_is_only_clang(void);
/* A wrapper or a link may hide clang behind any name. */
bool program_is_clang(const char *program);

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
    CXX17_VERSION = 201703
};
