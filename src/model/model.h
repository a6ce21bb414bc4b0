/* All that is known of one input, in one configuration, on one target. */
#pragma once

#include "base/arena.h"
#include "model/abi.h"
#include "model/type.h"

/* What a model was made from. Two models compare only on the evidence that both have. */
typedef enum {
    EVIDENCE_HEADERS = 1,
    EVIDENCE_SYMBOLS = 2,
    EVIDENCE_DWARF = 4,
} Evidence;

typedef enum {
    SYMBOL_FUNCTION,
    SYMBOL_OBJECT,
} SymbolKind;

/* What a declaration says of being exported. */
typedef enum {
    MARK_NONE,
    MARK_EXPORTED, /* by dllexport, dllimport, or a visibility attribute or pragma */
    MARK_MISSING,  /* it has none, and the build hides such symbols */
} ExportMark;

/* What a function's attributes let the compiler of a caller rely on. */
typedef enum {
    PROMISE_NO_RETURN = 1,
    PROMISE_NOT_NULL = 2,
    PROMISE_PURE = 4,  /* it changes nothing */
    PROMISE_CONST = 8, /* nor does it read anything but its arguments */
} Promise;

/* Whether programs carry their own copy of a C++ symbol, and so never need the library's. */
typedef enum {
    COPY_NONE,
    COPY_LIKELY, /* a template's instance, which the library may have made for programs */
    COPY_SURE,   /* inline code, or an instance that programs make */
} Copy;

/* A function or object that the headers declare or the binary exports. */
typedef struct {
    const char *name;    /* as the linker has it */
    const char *version; /* NULL when unversioned */
    SymbolKind kind;
    Type *type; /* NULL without debug information */
    /* Why the type is missing or is not whole, as a clause for the ledger; else NULL. */
    const char *type_gap;
    bool in_assembly;    /* a function that the debug information shows to be assembly */
    uint64_t size_bytes; /* of an object; 0 when not known */
    bool superseded;     /* a version that new programs do not link to */
    bool first_version;  /* its version is the first that the library defines */
    bool binds_locally;  /* an object that the library reaches directly: protected, or -Bsymbolic */
    bool undeclared;     /* an export that the release's public headers do not declare */
    ExportMark mark;
    uint32_t promises;      /* Promise bits */
    uint32_t not_null;      /* a bit for each parameter that must not be NULL, the first lowest */
    uint32_t align_bytes;   /* of an object, where it is more than its type's; else 0 */
    const char *parameters; /* their names, joined by commas; NULL when not known */
    Type *owner; /* points to the class of a member function's object, or of a vtable; or NULL */
    Copy copy;
    bool is_virtual, is_private;
    bool read_as_cxx; /* from a header; it is not stored */
    bool thread_local;
    bool read_only;
    Place place;
} Symbol;

/* What the place of a macro's definition shows. */
typedef enum {
    SIGN_IN_SERIES = 1,     /* a like-named neighbour has the next value */
    SIGN_JOINS_FLAGS = 2,   /* it is an OR of other names */
    SIGN_CONFIGURATION = 4, /* its header is generated configuration */
    SIGN_CONDITIONAL = 8,   /* it stands under an #if */
    SIGN_PRIVATE = 16,      /* it is private to a class; this is not stored */
} MacroSign;

/* A macro or a static const whose value is an integer. */
typedef struct {
    const char *name;
    Number value;
    Place place;
    unsigned signs;     /* MacroSign bits */
    const char *header; /* the end of its path, where another header gives the name another value */
} Constant;

typedef enum {
    DEFINITION_ADDRESS, /* of an object or a function */
    DEFINITION_REAL,
    DEFINITION_STRING,
    DEFINITION_CODE,       /* an inline function, a function-like macro or an initializer */
    DEFINITION_UNREAD,     /* a whole header or fragment that is not read, by its path */
    DEFINITION_INCOMPLETE, /* the same for a header that includes a file which is not installed */
    DEFINITION_INSTANCE, /* of a function template, which `extern template` leaves to the library */
    DEFINITION_KIND_COUNT
} DefinitionKind;

/* Anything else of a header that is compiled into programs. */
typedef struct {
    const char *name;
    DefinitionKind kind;
    const char *text; /* equal exactly when the meaning is; a digest where that is long */
    Place place;
    unsigned signs; /* MacroSign bits */
} Definition;

/* What model_types_named has sorted so far. */
typedef struct {
    GHashTable *by_name;
    guint count;
} TypeIndex;

typedef struct {
    Arena *arena;
    const char *target;
    const Abi *abi; /* the target's; its reader sets it */
    const char *configuration;
    const char *release; /* NULL unless read from a named baseline */
    const char *origin;  /* the binary or baseline file; NULL for headers */
    const char *soname;
    unsigned evidence;         /* Evidence bits */
    const char *no_debug_info; /* for a binary without it, where it was looked for */
    uint32_t foreign_units;    /* compilation units in neither C nor C++ */
    uint32_t verified_figures;
    uint32_t pointer_bytes;
    bool of_format_1;       /* a baseline that lacks what docs/baselines.md lists for format 2 */
    bool shows_conventions; /* its debug information records calling conventions */
    bool partial;           /* some of the input could not be read */
    GPtrArray *types;       /* Type; one name may have several layouts */
    TypeIndex *index;
    GPtrArray *interface_types; /* Type; NULL until the interface is settled */
    GPtrArray *declared;        /* Type: those that public headers declare, used or not */
    GPtrArray *symbols;         /* Symbol */
    GPtrArray *constants;       /* Constant */
    GPtrArray *definitions;     /* Definition */
    GPtrArray *pads;            /* Pad */
    /* The same without those of the target's own configure, as a baseline has them; or NULL. */
    GPtrArray *pads_by_host;
    Strings *versions;      /* the symbol versions that the binary defines */
    Strings *needed;        /* the SONAMEs that the binary loads */
    Strings *excluded_pads; /* those that the contract names, and whose headers it excludes */
    GPtrArray *libraries;   /* Model: those of a release that is more than one binary */
    /* The names in the code that C++ headers compile into programs, and "impl::" for a namespace
     * that they open with `using`. */
    GHashTable *inline_words;
    GHashTable *linked_templates; /* those whose instances programs leave to the library */
    const char *client;           /* the further kind of client of a tree that it is for, or NULL */
    bool may_be_unbuilt;          /* it is a build tree, which need not have made its libraries */
    bool lacks_libraries;         /* a link leads to one that was not supplied */
    bool has_host_answers;        /* its headers were configured on a machine of another target */
} Model;

Model *model_new(const char *target, const char *configuration);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* Adds a copy of `type`. Its strings and arrays must already be in the model's arena. */
Type *model_add_type(Model *model, Type type);
/* The last folder and the name of a header, which are alike in two releases. Interned. */
const char *header_key(const char *path);
/* The SONAME, or else the file's name. */
const char *library_name(const Model *library);
Type *model_void(const Model *model);

/* The types that a tag, typedef name or pattern stands for: definitions where there are any, and
 * one of each distinct layout. "struct x" asks for the tag alone. */
GPtrArray *model_types_named(const Model *model, const char *name);
