/* Makes hierarchies of classes and changes them. */
#include "clients/cxx/hierarchy.h"

#include <string.h>

enum {
    NEW_MEANING = 99
};

unsigned hierarchy_bases(const Hierarchy *hierarchy, unsigned class, unsigned *bases)
{
    unsigned count = 0;
    for (unsigned i = 0; i < class; i++) {
        unsigned base = hierarchy->at[class].reverses_bases ? class - 1 - i : i;
        if (hierarchy->at[base].heir == class)
            bases[count++] = base;
    }
    return count;
}

static Shape shape_make(GRand *random, unsigned class)
{
    Shape shape = {0};
    shape.members.count = below(random, 3);
    shape.virtuals.count = one_in(random, 2) ? 0 : 1 + below(random, 3);
    for (unsigned i = 0; i < MOST_PARTS; i++) {
        shape.members.at[i] = (Part){10 * class + i + 1, .type = any_scalar(random)};
        shape.virtuals.at[i] = (Part){10 * class + i + 1, .is_inline = one_in(random, 4)};
    }
    if (class + 1 < CLASS_COUNT && !one_in(random, 3))
        shape.heir = class + 1 + below(random, CLASS_COUNT - class - 1);
    shape.is_virtual_base = one_in(random, 6);
    shape.has_virtual_destructor = shape.virtuals.count > 0 && one_in(random, 2);
    shape.is_final = shape.heir == NO_HEIR && one_in(random, 3);
    shape.is_closed = shape.heir == NO_HEIR && one_in(random, 4);
    shape.has_constructor = shape.is_closed || one_in(random, 3);
    return shape;
}

static void insert(Parts *parts, unsigned index, Part part)
{
    memmove(&parts->at[index + 1], &parts->at[index], (parts->count++ - index) * sizeof part);
    parts->at[index] = part;
}

static Part take(Parts *parts, unsigned index)
{
    Part part = parts->at[index];
    memmove(&parts->at[index], &parts->at[index + 1], (--parts->count - index) * sizeof part);
    return part;
}

/* Each of these returns the change's name, or NULL where it does not apply. */
static const char *change_virtuals(GRand *random, Shape *shape)
{
    Parts *virtuals = &shape->virtuals;
    Part added = {NEW_MEANING, .is_inline = one_in(random, 4)};
    if (virtuals->count == 0) {
        insert(virtuals, 0, added);
        return "the first virtual function added";
    }
    unsigned index = below(random, virtuals->count);
    switch (below(random, 6)) {
    case 0:
        insert(virtuals, index, added);
        return "a virtual function inserted";
    case 1:
        shape->has_virtual_destructor ^= true;
        return "a virtual destructor added or removed";
    case 2:
        take(virtuals, index);
        return "a virtual function removed";
    case 3:
        insert(virtuals, 0, take(virtuals, index));
        return index > 0 ? "a virtual function moved" : NULL;
    default:
        insert(virtuals, virtuals->count, added);
        return "a virtual function appended";
    }
}

static const char *change_bases(GRand *random, Hierarchy *hierarchy, unsigned class)
{
    Shape *shape = &hierarchy->at[class];
    unsigned bases[CLASS_COUNT];
    switch (below(random, 4)) {
    case 0:
        if (shape->heir != NO_HEIR || shape->is_final || shape->is_closed ||
            class + 1 == CLASS_COUNT)
            return NULL;
        shape->heir = class + 1 + below(random, CLASS_COUNT - class - 1);
        return "a base added";
    case 1:
        if (shape->heir == NO_HEIR)
            return NULL;
        shape->heir = NO_HEIR;
        return "a base removed";
    case 2:
        shape->is_virtual_base ^= true;
        return shape->heir != NO_HEIR ? "a base made virtual, or no longer so" : NULL;
    default:
        shape->reverses_bases = true;
        return hierarchy_bases(hierarchy, class, bases) > 1 ? "bases reordered" : NULL;
    }
}

static const char *change_members(GRand *random, Shape *shape)
{
    switch (below(random, 4)) {
    case 0:
        shape->has_constructor ^= true;
        return shape->is_closed ? NULL : "a constructor added or removed";
    case 1:
        shape->has_private_members = true;
        return shape->members.count > 0 ? "members made private" : NULL;
    default:
        insert(
            &shape->members, shape->members.count,
            (Part){NEW_MEANING, one_in(random, 2) ? "char" : any_scalar(random), .is_new = true});
        return shape->members.count > 1 ? "a member appended" : "a first member added";
    }
}

/* Only an override of the primary base's function needs no slot of its own. Programs may refer to
 * the symbol of one that is not inline. */
static const char *change_override(GRand *random, Hierarchy *old, Hierarchy *new, unsigned class,
                                   bool *is_harmless)
{
    unsigned bases[CLASS_COUNT];
    unsigned count = hierarchy_bases(old, class, bases);
    unsigned index = count > 0 ? below(random, count) : 0;
    const Shape *base = count > 0 ? &old->at[bases[index]] : NULL;
    if (!base || base->virtuals.count == 0)
        return NULL;
    bool is_added = one_in(random, 2);
    Part *override = &(is_added ? new : old)->at[class].override;
    *override = base->virtuals.at[below(random, base->virtuals.count)];
    override->is_inline = one_in(random, 2);
    *is_harmless = index == 0 && !base->is_virtual_base && (is_added || override->is_inline);
    return is_added ? "an override added" : "an override removed";
}

static const char *change(GRand *random, Hierarchy *old, Hierarchy *new, bool *is_harmless)
{
    unsigned class = below(random, CLASS_COUNT);
    switch (below(random, 6)) {
    case 0:
    case 1:
        return change_virtuals(random, &new->at[class]);
    case 2:
        return change_bases(random, new, class);
    case 3:
        return change_members(random, &new->at[class]);
    default:
        return change_override(random, old, new, class, is_harmless);
    }
}

void make_hierarchy_case(GRand *random, Case *out)
{
    Hierarchy old;
    Hierarchy new;
    for (unsigned i = 0; i < CLASS_COUNT; i++)
        old.at[i] = shape_make(random, i);
    do {
        new = old;
        out->change = change(random, &old, &new, &out->is_harmless);
    } while (!out->change);
    /* Declarations do not show whether programs copy such a class, and so hold its vtable. */
    for (unsigned i = 0; i < CLASS_COUNT; i++)
        out->may_be_assumed |=
            old.at[i].is_final && old.at[i].has_constructor && !old.at[i].is_closed;
    write_hierarchy(&out->old, &old);
    write_hierarchy(&out->new, &new);
    write_hierarchy_client(out->client, &old);
}
