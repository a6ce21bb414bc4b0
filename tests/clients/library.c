/* Makes the libraries and changes them. */
#include "clients/clients.h"

#include <string.h>

const FieldType field_types[] = {
    {"int", false, false},         {"unsigned", false, false}, {"short", false, false},
    {"signed char", false, false}, {"long", false, false},     {"long long", false, false},
    {"float", true, false},        {"double", true, false},    {"long double", true, false},
    {"const int *", false, true},
};
const unsigned field_type_count = G_N_ELEMENTS(field_types);

static const char *const names[] = {"width",        "height", "source", "target",         "level",
                                    "bytes_unused", "size",   "mode",   "bytes_reserved", "depth",
                                    "first",        "second", "third",  "fourth"};

static unsigned below(GRand *random, unsigned limit)
{
    return (unsigned)g_rand_int_range(random, 0, (int)limit);
}

static Field field_make(GRand *random, int meaning, bool is_member)
{
    Field field = {meaning, names[meaning - 1], .type = below(random, field_type_count)};
    if (is_member && below(random, 5) == 0)
        field.length = 1 + below(random, 3);
    else if (is_member && field.type <= 1 && below(random, 2) == 0)
        field.width = 8 + below(random, 12);
    return field;
}

static Fields fields_make(GRand *random, unsigned most, bool is_member)
{
    Fields fields = {.count = 2 + below(random, most - 1)};
    unsigned first = below(random, 9 - fields.count + 1);
    for (unsigned i = 0; i < fields.count; i++)
        fields.at[i] = field_make(random, (int)(first + i + 1), is_member);
    if (is_member && below(random, 3) == 0)
        fields.at[fields.count++] = (Field){0, "reserved", .type = below(random, 8), .length = 2};
    return fields;
}

Library library_make(GRand *random)
{
    Library library = {.object_length = 2 + below(random, 4),
                       .limit = 16,
                       .flag = 4,
                       .enumerators = {0, 1, 2},
                       .enumerator_count = 3,
                       .step = 1,
                       .has_extra = true};
    library.members = fields_make(random, 5, true);
    library.parameters = fields_make(random, 4, false);
    library.callback = fields_make(random, 2, false);
    library.result_type = below(random, field_type_count);
    library.by_value = below(random, 2);
    return library;
}

static void insert(Fields *fields, unsigned index, Field field)
{
    memmove(&fields->at[index + 1], &fields->at[index], (fields->count++ - index) * sizeof field);
    fields->at[index] = field;
}

static const char *change_fields(GRand *random, Fields *fields, bool is_member)
{
    unsigned index = below(random, fields->count - 1);
    Field *field = &fields->at[index];
    Field *last = &fields->at[fields->count - 1];
    Field added = field_make(random, 11, is_member);
    added.is_new = true;
    switch (below(random, is_member ? 9 : 5)) {
    case 0: {
        Field next = field[1];
        field[1] = *field;
        *field = next;
        return "two exchanged";
    }
    case 1:
        field->type = field->width ? 1 - field->type : added.type;
        return "another type";
    case 2:
        field->name = names[11];
        return "renamed";
    case 3:
        insert(fields, below(random, fields->count + 1), added);
        return "one inserted";
    case 4:
        memmove(field, field + 1, (--fields->count - index) * sizeof *field);
        return "one removed";
    case 5:
        field->length += !field->width;
        field->width += field->width > 0;
        return "one widened";
    case 6:
        insert(fields, fields->count, added);
        return "one appended";
    default:
        if (last->meaning != 0)
            return "nothing";
        added.type = below(random, 2) ? last->type : added.type;
        added.length = added.width = 0;
        last->length--;
        insert(fields, fields->count - 1, added);
        return "reserved room used";
    }
}

const char *library_change(GRand *random, Library *library)
{
    switch (below(random, 24)) {
    case 0:
    case 1:
    case 2:
        return g_strconcat("parameters: ", change_fields(random, &library->parameters, false),
                           NULL);
    case 3:
    case 4:
        return g_strconcat("callback: ", change_fields(random, &library->callback, false), NULL);
    case 5:
        library->result_type = below(random, field_type_count);
        return "the result's type";
    case 6:
        library->object_length++;
        return "the object grew";
    case 7:
        library->limit *= 2;
        return "a limit was raised";
    case 8:
        library->flag *= 2;
        return "a static constant changed";
    case 9:
        library->enumerators[3] = 3;
        library->enumerator_count++;
        return "an enumerator was appended";
    case 10:
        library->enumerators[1] = 2;
        library->enumerators[2] = 1;
        return "enumerators were exchanged";
    case 11:
        library->step++;
        return "inline code changed";
    case 12:
        library->packed = true;
        return "packed";
    case 13:
        library->has_extra = false;
        return "a function was removed";
    case 14:
        library->handle_moved = true;
        return "an address changed";
    default:
        return g_strconcat("members: ", change_fields(random, &library->members, true), NULL);
    }
}
