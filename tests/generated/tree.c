/* Each pad's payload rests, through a chain of declarations in one or more headers, on a cause
 * that the sources can set. Every later source differs from the first in at most one cause: with
 * two, a parse that one of them brings about would hide that the other was overlooked. */
#include "generated/tree.h"

enum {
    MOST_LINKS = 3,
    MOST_CAUSES = MOST_PADS + 1,
};

typedef struct {
    Tree *tree;
    GRand *random;
    const Cause *causes[MOST_CAUSES]; /* that of each pad, and then the surroundings, if any */
    unsigned cause_count;
} Maker;

static unsigned pick(const Maker *maker, unsigned count)
{
    return g_rand_int(maker->random) % count;
}

static unsigned pick_part(const Maker *maker, const Parts *parts)
{
    for (;;) {
        unsigned i = pick(maker, parts->count);
        Language language = parts->causes ? parts->causes[i].language : parts->links[i].language;
        if (language != (maker->tree->is_cxx ? IN_C : IN_CXX))
            return i;
    }
}

static const Cause *pick_cause(const Maker *maker, const Parts *parts)
{
    return &parts->causes[pick_part(maker, parts)];
}

static const char *pick_link(const Maker *maker, const Parts *parts)
{
    for (;;) {
        const Link *link = &parts->links[pick_part(maker, parts)];
        if (!link->is_slow || pick(maker, 4) == 0)
            return link->text;
    }
}

/* Appends the text, if there is one, with the names of this pad of the tree. */
static void add(GString *out, const Tree *tree, unsigned pad, const char *text)
{
    for (const char *at = text; at && *at; at++)
        if (*at == '$')
            g_string_append_printf(out, "%u", tree->first_pad + pad % tree->pad_count);
        else if (*at == '%')
            g_string_append(out, tree->folder);
        else
            g_string_append_c(out, *at);
}

static void start_header(const Maker *maker, GString *text, unsigned level)
{
    g_string_append_printf(text, "== level%u_$.h\n", level);
    if (pick(maker, 2))
        g_string_append_printf(text, "#pragma once\n/* $ %u */\n", level);
    if (level > 0)
        g_string_append_printf(text, "#include \"level%u_$.h\"\n", level - 1);
}

static void add_pad(Maker *maker, unsigned pad)
{
    bool is_number = pick(maker, 5) < 2;
    const Cause *cause = pick_cause(maker, is_number ? &number_causes : &type_causes);
    maker->causes[maker->cause_count++] = cause;
    g_autoptr(GString) text = g_string_new(cause->files);
    unsigned level = 0;
    start_header(maker, text, level);
    g_string_append(text, cause->text);
    if (is_number)
        g_string_append(text, pick_link(maker, &number_links));
    char type[16] = "T$";
    for (unsigned links = pick(maker, MOST_LINKS + 1); links > 0; links--) {
        if (pick(maker, 3) == 0)
            start_header(maker, text, ++level);
        g_string_append(text, pick_link(maker, &type_links));
        g_string_replace(text, "FROM", type, 0);
        g_snprintf(type, sizeof type, "link%u_$", links);
        g_string_replace(text, "TO", type, 0);
    }
    g_string_append_printf(text,
                           "== pad$.h\n#include \"level%u_$.h\"\n"
                           "struct item_$ { char c; %s m; short s; };\n"
                           "#ifndef ROOM$\n#define ROOM$ %d\n#endif\n#ifndef ORACLE\n%s#endif\n",
                           level, type, pick(maker, 8) ? 8192 : 32, pick_link(maker, &pad_forms));
    add(maker->tree->files, maker->tree, pad, text->str);
}

static void add_source(const Maker *maker, const unsigned settings[MOST_CAUSES])
{
    Tree *tree = maker->tree;
    g_autofree char *name =
        g_strdup_printf("source%u.%s", tree->source_count, tree->is_cxx ? "cpp" : "c");
    g_autoptr(GString) text = g_string_new("");
    GString *flags = g_string_new("");
    GString *dialect = g_string_new("");
    /* The surroundings come first. */
    for (unsigned i = maker->cause_count; i-- > 0;) {
        const Setting *setting = &maker->causes[i]->settings[settings[i]];
        add(text, tree, i, setting->before);
        add(text, tree, i, i < tree->pad_count ? "#include \"pad$.h\"\n" : NULL);
        add(text, tree, i, setting->after);
        if (setting->flags)
            add(g_string_append_c(flags, ' '), tree, i, setting->flags);
        if (setting->dialect)
            g_string_append_printf(dialect, " %s", setting->dialect);
    }
    g_string_append_printf(tree->files, "== %s\n%s", name, text->str);
    tree->sources[tree->source_count++] =
        (TreeSource){g_build_filename(tree->folder, name, NULL), g_string_free(flags, FALSE),
                     g_string_free(dialect, FALSE)};
}

static void add_sources(const Maker *maker)
{
    unsigned first[MOST_CAUSES] = {0};
    for (unsigned i = 0; i < maker->cause_count; i++)
        first[i] = pick(maker, SETTING_COUNT);
    add_source(maker, first);
    for (unsigned more = pick(maker, 3) ? 1 : 2 + pick(maker, MOST_SOURCES - 2); more > 0; more--) {
        unsigned changed = pick(maker, maker->cause_count);
        unsigned kept = first[changed];
        first[changed] = (kept + 1 + pick(maker, SETTING_COUNT - 1)) % SETTING_COUNT;
        add_source(maker, first);
        first[changed] = kept;
    }
}

Tree *tree_new(guint32 seed, guint32 number, bool c_only)
{
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, number}, 2);
    Tree *tree = g_new0(Tree, 1);
    Maker maker = {.tree = tree, .random = random};
    tree->folder = g_strdup_printf("tree%u", number);
    tree->is_cxx = pick(&maker, 5) < 2 && !c_only;
    tree->first_pad = number * MOST_PADS;
    tree->pad_count = pick(&maker, 4) ? 1 : MOST_PADS;
    tree->files = g_string_new("");
    for (unsigned pad = 0; pad < tree->pad_count; pad++)
        add_pad(&maker, pad);
    if (pick(&maker, 3) == 0) {
        const Cause *cause = pick_cause(&maker, &surroundings);
        add(tree->files, tree, maker.cause_count, cause->files);
        maker.causes[maker.cause_count++] = cause;
    }
    add_sources(&maker);
    return tree;
}

void tree_free(Tree *tree)
{
    for (unsigned i = 0; i < tree->source_count; i++) {
        g_free(tree->sources[i].path);
        g_free(tree->sources[i].flags);
        g_free(tree->sources[i].dialect);
    }
    g_string_free(tree->files, TRUE);
    g_free(tree->folder);
    g_free(tree);
}
