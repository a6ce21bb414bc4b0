/* One configuration on one target: what every parse for it shares. */
#pragma once

#include "base/source.h"
#include "model/flags.h"
#include "model/target.h"
#include "preprocess/replay.h"
#include "clang/c_library.h"

/* A machine fact about one of the project's types, which only a unit that declares it can measure.
 * The fact's macro stands for OWN_FACT and the position in the setting's list. */
typedef struct {
    const char *expression, *host_value;
} OwnFact;
#define OWN_FACT "__abicheck_fact_"

typedef struct {
    Arena *arena;
    const Target *target;
    const Strings *c_library; /* the top-level names of the C library's headers */
    Sources *sources;
    Lexicon *lexicon;
    GHashTable *dialects, *prepared; /* for setting_replay */
    GHashTable *macros;              /* name -> MacroSetting */
    GHashTable *macros_unseen;       /* the names of those that may yet be reported as unused */
    GHashTable *surveyed;            /* Source -> whether it needs retargeting */

    CLibrary library;
    bool assumes_toolchain;    /* the target's toolchain_flags hold */
    Strings *compiler_folders; /* where the compilers that were met keep their own headers */
    GPtrArray *own_facts;      /* OwnFact */
    Strings *supplied;         /* the files that the build has made, and the disk lacks */
    bool is_configured;        /* a build made the input on the host */
    Strings *unwritten_facts;  /* -D flags for the headers that such a build would find here */
    Strings *limits;           /* what the scope line must say of this target */
    Strings *log;
} Setting;

/* Fails, naming the package, when the target's C library headers are not installed. Later macro
 * settings win over earlier ones. For a NULL lexicon, it has one of its own. */
Setting *setting_new(const Target *target, const Strings *c_library, const GPtrArray *macros,
                     Sources *sources, Lexicon *lexicon, GError **error);
void setting_free(Setting *setting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Setting, setting_free)

/* Takes what the build's compiler brings: a C library of its own, and the flags it passes itself.
 */
void setting_follow_compiler(Setting *setting, const Flags *flags);

/* Adds the flags that any compiler for the target takes: the project's, then the macros. */
void setting_add_flags(const Setting *setting, const Flags *flags, Strings *out);
/* Adds clang's target and system include folders. */
bool setting_add_clang_flags(const Setting *setting, const char *sysroot, Strings *out,
                             GError **error);

/* Whether that one of the library's folders is the host's, and the target another system. It may
 * use the host's packages, but must not find its C library, even with __has_include. */
bool setting_hides_part_of(const Setting *setting, guint folder_index);
/* Whether a header of this name is of the kind that the host's C library or kernel installs. */
bool setting_names_c_library(const Setting *setting, const char *relative);
/* Whether the target has the header without the host's help. */
bool setting_has_own_header(const Setting *setting, const char *name);

typedef enum {
    HOME_PROJECT,
    HOME_DEPENDENCY,      /* in a system folder */
    HOME_BORROWED,        /* in the host's multiarch folder, read for another target */
    HOME_C_LIBRARY,       /* the compiler's own headers too */
    HOME_WRONG_C_LIBRARY, /* the host's, where the target has its own */
} Home;

Home setting_home_of(const Setting *setting, const char *path);
bool setting_is_compilers(const Setting *setting, const char *path);
/* The target's copy of one of the host's C library headers; any other path as it is. */
const char *setting_own_copy(const Setting *setting, const char *path);

/* Adds the include folders of a sysroot, which may be NULL. */
void sysroot_add_folders(const char *sysroot, Strings *folders);
