#include "binary/omitted.h"

#include "model/class.h"

typedef struct User {
    const Type *type;
    const struct User *next;
} User;

static void add_user(Arena *arena, const User **users, const Type *used, const Type *type)
{
    User *user = ARENA_NEW(arena, User);
    *user = (User){type, users[used->id]};
    users[used->id] = user;
}

/* By type id, the types that are made of it. What the system's structs point to, as FILE does, is
 * not the project's to describe. */
static const User **list_users(Arena *arena, const Model *model)
{
    const User **users = arena_alloc(arena, model->types->len * sizeof(User *));
    EACH (const Type, type, model->types) {
        if (type->target)
            add_user(arena, users, type->target, type);
        for (uint32_t i = 0; type->members && !type->of_system && i < type->count; i++)
            add_user(arena, users, type->members[i].type, type);
        Type **link = NULL;
        for (uint32_t i = 0; (link = class_link(type, i)); i++)
            if (*link)
                add_user(arena, users, *link, type);
    }
    return users;
}

static const char *describe(Arena *arena, const Type *omitted)
{
    g_autofree char *spelling = type_spelling(omitted);
    return arena_printf(arena,
                        "it uses %s, which is only declared in debug information that may be "
                        "reduced (-femit-struct-debug-*, clang++ without -fstandalone-debug, or "
                        "g++ without -femit-class-debug-always)",
                        spelling);
}

void mark_omitted_structs(Model *model, const GPtrArray *omitted)
{
    if (omitted->len == 0)
        return;
    g_autoptr(Arena) arena = arena_new();
    const User **users = list_users(arena, model);
    const char **gaps = arena_alloc(arena, model->types->len * sizeof(char *));
    GPtrArray *queue = arena_list(arena);
    EACH (Type, type, omitted) {
        gaps[type->id] = describe(model->arena, type);
        g_ptr_array_add(queue, type);
    }
    EACH (const Type, type, queue)
        for (const User *user = users[type->id]; user; user = user->next)
            if (!gaps[user->type->id]) {
                gaps[user->type->id] = gaps[type->id];
                g_ptr_array_add(queue, (void *)user->type);
            }
    EACH (Symbol, symbol, model->symbols)
        if (symbol->type)
            symbol->type_gap = gaps[symbol->type->id] || !symbol->owner ? gaps[symbol->type->id]
                                                                        : gaps[symbol->owner->id];
}
