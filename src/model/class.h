/* What a C++ class has beyond its members, by the Itanium C++ ABI. Both readers describe what they
 * see, and class_settle derives what neither is told. */
#pragma once

#include "base/arena.h"
#include "model/target.h"
#include "model/type.h"

#define VTABLE_POINTER "(vtable pointer)"
#define DESTRUCTOR "~()"

enum {
    SLOT_UNKNOWN = INT32_MAX
};

/* A virtual function that the class itself declares. */
typedef struct {
    const char *name; /* "poll(int) const", equal for an override; or DESTRUCTOR, of two slots */
    Type *type;
    uint32_t slot; /* in the class's own vtable; or SLOT_UNKNOWN */
    bool is_pure;
} Virtual;

/* The room that a class takes inside a derived one. An empty class takes no bytes. */
typedef struct {
    uint64_t bytes;
    uint32_t align_bytes;
} Extent;

struct Class {
    Virtual *virtuals;
    uint32_t virtual_count;
    uint32_t slot_count; /* inherited ones too; SLOT_UNKNOWN where a base is only declared */
    Type **arguments;    /* the types among a template instance's */
    uint32_t argument_count;
    Extent as_base;
    bool by_reference; /* a value travels in memory, behind a hidden pointer */
    bool is_closed;    /* programs can call none of its constructors */
    bool is_final;
    Type *primary; /* the base that shares its vtable pointer, or NULL */

    /* The rest is for settling the classes that derive from it, and is not stored. */
    /* What as_base may be where the evidence leaves that open. `unshared` is that of no POD, whose
     * members keep their tail padding. */
    Extent least, unshared, most;
    uint32_t own_align_bytes;
    bool defies_placing; /* its virtual bases' offsets cannot be derived */
    bool primary_is_virtual;
    bool is_dynamic;
    bool is_pod, may_be_pod, may_be_no_pod; /* for the purpose of layout */
    bool is_pod_for_clang;
    bool is_nearly_empty; /* it holds a vtable pointer and no other data */
    bool may_hold_data;   /* it is so only if a member has no_unique_address, which is not known */
    bool is_nontrivial;   /* a copy, move or destruction of it runs code */
    bool has_virtual_destructor;
    bool lacks_a_base; /* some base is only declared */
};

/* How a class declares one kind of special member. It may do so in several ways. */
typedef enum {
    SPECIAL_DEFAULTED = 1,
    SPECIAL_DELETED = 2,
    SPECIAL_PROVIDED = 4,
} Special;

typedef struct {
    /* Special bits */
    unsigned copy_constructor, move_constructor, other_constructor;
    unsigned copy_assignment, move_assignment, destructor;
    bool has_open_constructor; /* public or protected, and not deleted */
    bool has_private_data, initializes_members, is_final;
    bool has_vtable_pointer;
    bool from_debug_info; /* which shows neither initializers nor no_unique_address */
    bool by_clang;
    bool has_stated_pod, is_stated_pod; /* where the ABI takes its POD from C++11 */
    bool defies_placing;
    uint64_t measured_bytes; /* its size as a base, where gcc was asked for it; or 0 */
    /* For gcc: an unnamed bit-field is private, or a constructor is explicit or, since C++20,
     * declared at all. */
    bool is_no_aggregate;
    uint32_t own_align_bytes; /* the greatest that an attribute of a member may ask for */
    GArray *virtuals;         /* Virtual, in the order of declaration */
    GPtrArray *arguments;     /* Type */
    GArray *members;          /* Member: the direct bases in their order, and then the data */
    Type *vtable_pointer;     /* the type to give that member */
} ClassSketch;

ClassSketch class_sketch_new(void);
void class_sketch_clear(ClassSketch *sketch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassSketch, class_sketch_clear)

/* Whether the type of an unnamed bit-field counts towards the alignment of its record. */
bool fillers_align_records(const Abi *abi);

/* The Special bits of all its constructors. */
unsigned class_sketch_constructors(const ClassSketch *sketch);
void class_sketch_add_base(ClassSketch *sketch, Arena *arena, Member base);

/* Gives the record its Class and its members, with a vtable pointer and every virtual base. Its
 * size and alignment must be set. */
void class_settle(Arena *arena, Type *record, ClassSketch *sketch);

/* Derives the size as a base and the offsets of virtual bases anew, after gcc's size and other
 * offsets have replaced libclang's. `measured_bytes` is as in a sketch. */
void class_settle_again(Type *record, uint64_t measured_bytes);

/* Gives each virtual function that has no slot its own. `takes_new_slot`, unless NULL, says whether
 * an override cannot share the slot of the function that it overrides. */
void class_number_slots(Type *record,
                        bool (*takes_new_slot)(const Virtual *, const Virtual *, void *),
                        void *context);

/* The function of that name in the class's own vtable, which a primary base may declare; or NULL.
 */
const Virtual *class_find_virtual(const Type *record, const char *name);

/* Those of all its vtables together, its bases' too; SLOT_UNKNOWN where a base is only declared. */
uint32_t class_all_slots(const Type *record);

bool class_has_bases(const Type *record);
/* Among these members, or those of a base. */
bool class_has_virtual_base(const Member *members, uint32_t count);

/* A base at any depth, by its name, with its offset in `record`. False where there is none.
 * *is_virtual says whether the way there leads through a virtual base. */
bool class_find_base(const Type *record, const char *name, Member *found, bool *is_virtual);

/* The types that a class refers to outside its members: its template arguments, those of its
 * virtual functions, and its primary base. NULL past the last; a link may hold NULL. */
Type **class_link(const Type *type, uint32_t index);

/* Whether a program that holds it depends only on its size and its arguments: the standard library
 * keeps the rest compatible. */
bool class_is_standard(const Type *type);
