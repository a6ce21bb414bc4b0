/* The binary reader: fills a model from ELF symbols and DWARF. */
#pragma once

#include "base/parallel.h"
#include "model/model.h"
#include "model/visibility.h"

typedef struct {
    const Workers *workers;
    const Strings *debug_folders;
    bool symbols_only;            /* do not look for debug information */
    bool interface;               /* the exported symbols' types, and all that they reach */
    bool symbol_places;           /* where each symbol is defined */
    bool all_types;               /* every named type, without what it points to */
    bool all_enums;               /* those of them, and untagged ones, that are enums */
    bool local_types;             /* look inside functions too */
    const Strings *type_names;    /* these types; shell patterns */
    GPtrArray *names_seen;        /* unless NULL, receives every tag and typedef name */
    const Visibility *visibility; /* which definitions clients can see; NULL for all */
} BinaryRequest;

/* Missing debug information is no failure: the model's evidence and `no_debug_info` say so. */
Model *binary_read(const char *path, const BinaryRequest *request, GError **error);

typedef enum {
    FILE_IS_TEXT,
    FILE_IS_BINARY,      /* ELF, or a static archive */
    FILE_IS_UNSUPPORTED, /* the error says what it is */
} FileKind;

FileKind binary_file_kind(const char *path, GError **error);

bool binary_is_linker_script(const char *path);
/* The first ELF file or archive that a linker script names. */
const char *binary_behind_script(const char *path, GError **error);
