/* The type graph that every reader fills. Types belong to a Model. */
#pragma once

#include "base/list.h"

#include <stdint.h>

typedef struct {
    const char *file; /* NULL when not known */
    uint32_t line, column;
} Place;

typedef enum {
    TYPE_VOID,
    TYPE_INTEGER,
    TYPE_BOOL,
    TYPE_FLOAT,
    TYPE_COMPLEX,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_VECTOR,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_ENUM,
    TYPE_FUNCTION,
    TYPE_TYPEDEF,
    TYPE_CONST,
    TYPE_VOLATILE,
    TYPE_ATOMIC,
    TYPE_MEMBER_POINTER,
    TYPE_FOREIGN, /* of another language, or not understood */
} TypeKind;

typedef struct Type Type;

typedef struct Class Class;

/* References are pointers to the ABI. */
typedef enum {
    POINTER_PLAIN,
    POINTER_LVALUE_REFERENCE,
    POINTER_RVALUE_REFERENCE,
} PointerKind;

typedef enum {
    MEMBER_DATA,
    MEMBER_VTABLE_POINTER,
    MEMBER_BASE,
    MEMBER_VIRTUAL_BASE,
    MEMBER_INDIRECT_BASE, /* a virtual base of a base */
    MEMBER_ROLE_COUNT
} MemberRole;

/* A member of a struct or union, a base of a class, or a parameter. Unnamed bit-fields are holes,
 * not members. */
typedef struct {
    const char *name; /* NULL when anonymous */
    Type *type;
    uint64_t offset_bits;    /* from the start of the record, in the target's allocation order */
    uint32_t bitfield_width; /* 0 when not a bit-field */
    uint32_t line;           /* in the record's file; 0 when not known */
    bool fills_its_type;     /* a bit-field in the source, and so without an address */
    MemberRole role;
    bool shares_room; /* it has the attribute no_unique_address */
    bool unplaced;    /* a virtual base whose offset the evidence does not give */
} Member;

/* An integer from INT64_MIN to UINT64_MAX. */
typedef struct {
    uint64_t bits;
    bool negative;
} Number;

typedef struct {
    const char *name;
    Number value;
    uint32_t line;
} Enumerator;

/* An unnamed bit-field. It has no bearing on a record but for the registers that pass it. */
typedef struct {
    uint64_t offset_bits;
    uint32_t width_bits;
} Filler;

struct Type {
    TypeKind kind;
    uint32_t id;           /* its position in the model */
    const char *name;      /* the tag, typedef or base type name, with its scope; or NULL */
    const char *alias;     /* the typedef that names a type with no tag */
    const char *reference; /* unique in a settled interface; see model/interface.h */
    /* Read these through type_size and type_align: typedefs, qualifiers and arrays derive theirs.
     */
    uint64_t size_bytes;
    uint32_t align_bytes;
    uint32_t count;  /* of members, parameters or enumerators */
    uint64_t length; /* of an array or vector; of a parameter declared as an array */
    Type *target;    /* pointee, element, result, or what a typedef or qualifier stands on */
    Member *members;
    Enumerator *enumerators;
    Class *class_;         /* of a complete record that was read as C++; else NULL */
    const char *member_of; /* the class that a pointer to a member belongs to */
    PointerKind pointer_kind;
    const Filler *fillers;
    uint32_t filler_count;
    const char *inner_layout; /* a digest, for a record that only seems to be private */
    const char *parameters; /* of a callback in a header: their names, joined by commas; or NULL */
    const char *convention; /* a function's calling convention; NULL for the default */
    const char *unknown;    /* why the layout could not be measured; NULL when it was */
    const char *disputed;   /* a construct in it that gcc and clang lay out differently */
    Place place;
    bool incomplete; /* only declared; an array with no length; a function with no prototype */
    bool is_cxx;     /* a tag that was read as C++, and so is spelled with no keyword */
    bool is_private; /* it is declared in the private part of a class */
    bool is_signed;
    bool variadic;
    bool swaps_bytes; /* scalar_storage_order is not the target's */
    bool hidden;      /* defined where clients cannot see it */
    bool of_system;   /* defined by the C library, the compiler or a dependency, says the reader */
    bool opaque_in_some_unit; /* a unit of the binary sees only its name */

    bool align_guessed;    /* debug information records neither packing nor unnamed bit-fields */
    bool align_unrecorded; /* its unit's debug information leaves out alignment attributes */
    uint32_t align_stated_bytes; /* a record has at least this, by its debug information; or 0 */
};

/* Looks through typedefs, const and volatile; type_core through _Atomic too. */
const Type *type_plain(const Type *type);
const Type *type_core(const Type *type);
/* What an object of the type is made of, through arrays too. */
const Type *type_element(const Type *type);

/* The function type that a declarator spells out, behind pointers and arrays; or NULL. */
Type *type_spelled_function(const Type *type);
bool type_is_const(const Type *type);
bool type_is_record(const Type *type);
bool type_is_tagged_kind(const Type *type);
/* The tag, or the typedef that stands for one; NULL when anonymous. */
const char *type_name(const Type *type);
/* "struct", "union" or "enum". */
const char *type_keyword(const Type *type);

/* Why an object of this type has no known layout, or NULL. Check it before using a size. */
const char *type_unknown(const Type *type);
const char *type_disputed(const Type *type);
uint64_t type_size(const Type *type);
uint32_t type_align(const Type *type);
bool type_align_is_guess(const Type *type);
bool member_is_base(const Member *member);
bool member_is_virtual_base(const Member *member);
/* For a base, the bits that the derived class cannot reuse. */
uint64_t member_size_bits(const Member *member);
/* A bit-field that fills its type from a byte boundary is a plain member, as clang records it. */
void member_settle_width(Member *member);

/* The name without a leading struct, class, union or enum. Points into `name`. */
const char *name_without_keyword(const char *name);

/* Whether a tag or typedef is one of these: names, shell patterns, or "struct name". The outer
 * scopes of a C++ name may be left out. */
bool type_name_matches(const char *name, const char *pattern);
bool type_name_matches_any(const char *name, const Strings *patterns);

/* The type as C spells it in a cast. */
char *type_spelling(const Type *type);
/* What a declaration has before and after its name: "int (*" and ")[4]". */
char **type_spelling_around_name(const Type *type);
/* The cast with each named type by its reference, as a baseline has it. A reference that holds the
 * punctuation of a declarator stands between backquotes. */
char *type_reference_spelling(const Type *type);
/* For messages: its name with no struct, union or enum before it; else as type_spelling. */
char *type_bare_spelling(const Type *type);

/* A record's members as C sees them: those of anonymous members stand in their place, with
 * offsets from the record's start. A class's come in the order of their offsets.
 * Returns an array of Member. */
GArray *type_flat_members(const Type *record);

bool number_equal(Number a, Number b);
/* Writes the decimal form into `buffer` and returns it. */
const char *number_text(Number number, char buffer[static 24]);

uint64_t round_up(uint64_t value, uint64_t multiple);
