/* What the parts of the comparison of two records share. */
#pragma once

#include "diff/differ.h"

typedef struct {
    Differ *differ;
    const Type *old, *new;
    const char *name;
    const Step *step;
    const Pad *pad;                        /* of the old record, when it is a wrapper */
    GArray *old_members, *new_members;     /* flat */
    GHashTable *old_by_name, *new_by_name; /* -> Member */
    GHashTable *taken;                     /* new members that stand for an old one */
    GPtrArray *fresh;                      /* new members with a name that the old record lacks */
    Finding *inherited;  /* a break of its pad or inside a member, which moves what follows */
    GHashTable *excused; /* the names of the members that such a break has resized */
    bool inherits_alignment;
    Finding *broken; /* its own first break */
    bool extended;   /* it grew at its end, by a convention */
    bool shifted;    /* a member moved */
} Records;

/* records.c */
/* `at` is the member whose line is shown, or NULL. */
void records_report(Records *records, const Member *at, Difference change);
Difference member_change(RuleId rule, const Member *member, Fact fact, FactValue old,
                         FactValue new);
void compare_member_types(Records *records, const Member *old, const Member *new);
void report_added(Records *records, RuleId rule, const Member *new);
/* Whether programs do not use its bytes. */
bool records_reserve(const Records *records, const Member *member);

/* bases.c, for bases and the vtable pointer. `new` is the one of the same name, or NULL. */
void compare_base(Records *records, const Member *old, const Member *new);
void report_added_base(Records *records, const Member *new);
void compare_tail_padding(Records *records);

/* record_layouts.c */
/* The first new member that stands for no old one, or NULL. */
const Member *first_added(const Records *records);
void compare_offsets(Records *records, const Member *added);
void compare_size(Records *records, const Member *added);
void compare_alignment(Records *records, const Member *added);
