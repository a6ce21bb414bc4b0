/* One overflow or break is planted in an input that passes, in a place and a form that a seed
 * chooses. Whatever abicheck makes of it, the run must not pass. */
#include "support/support.h"

#include <string.h>

enum {
    SEEDS = 72
};

#define PICK(random, ...) pick(random, (const char *const[]){__VA_ARGS__, NULL})

static const char *pick(GRand *random, const char *const *choices)
{
    return choices[g_rand_int_range(random, 0, (gint32)g_strv_length((char **)choices))];
}

static const char *any_folder(GRand *random)
{
    return PICK(random, ".", "include", "src/deep", "lib", "with space");
}

/* It overflows where BIG is defined. */
static const char slot[] = "struct item { int id;\n#ifdef BIG\nchar more[96];\n#endif\n};\n"
                           "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\n"
                           "extern struct slot world;\nint run(struct item *);\n";
static const char overflow[] =
    "struct big { long long a[20]; };\nunion room { struct big b; char pad[64]; };\n";

/* Each makes its input and returns abicheck's arguments. Without `planted` the input passes. */
typedef const char *Form(GRand *random, bool planted);

static const char *overflow_in_a_file(GRand *random, bool planted)
{
    write_file("in/slot.h", slot);
    const char *path = text("in/%s/more%s", any_folder(random),
                            PICK(random, ".h", ".inc", ".inl", ".hpp", ".hh", ".hxx", ".tcc", "",
                                 ".h.in", ".h.cmake", ".c", ".cpp", ".cc"));
    write_file(path, text("#pragma once\n%s", planted ? overflow : "int more(void);\n"));
    return "check in";
}

static const char *overflow_in_a_unit(GRand *random, bool planted)
{
    const char *source =
        text("%s/b%s", any_folder(random), PICK(random, ".c", ".cpp", ".cc", ".cu"));
    const char *way = PICK(random, "flag", "define", "own.h", "own.hpp");
    bool by_header = strchr(way, '.') != NULL;
    const char *define = planted ? "#define BIG\n" : "";
    write_file("in/slot.h", slot);
    write_file("in/a.c", "#include <slot.h>\n");
    if (by_header && planted)
        write_file(text("in/%s", way), define);
    write_file(text("in/%s", source),
               text("%s#include <slot.h>\n", by_header && planted ? text("#include <%s>\n", way)
                                             : strcmp(way, "define") == 0 ? define
                                                                          : ""));
    write_file(
        "in/compile_commands.json",
        text("[{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"cc -I. -c a.c\"},"
             " {\"directory\": \".\", \"file\": \"%s\", \"command\": \"cc -I. %s -c '%s'\"}]",
             source, planted && strcmp(way, "flag") == 0 ? "-DBIG" : "", source));
    return "check in";
}

static const char *poor_debug_flags(GRand *random)
{
    return PICK(random, "-g0", "-g1", "-g -femit-struct-debug-reduced",
                "-g -femit-struct-debug-baseonly");
}

static const char *overflow_in_a_library(GRand *random, bool planted)
{
    write_file("slot.h", slot);
    write_file("room.h", overflow);
    write_file("a.c", "#include \"slot.h\"\nstruct slot world;\n");
    write_file("b.c", "#include \"room.h\"\nvoid fill(union room *r) { r->pad[0] = 0; }\n");
    must("gcc -c -fPIC %s b.c && gcc -g -shared -fPIC a.c %s -o lib.so", poor_debug_flags(random),
         planted ? "b.o" : "");
    return "check lib.so";
}

static const char *break_in_a_file(GRand *random, bool planted)
{
    const char *name =
        text("%s/more%s", any_folder(random),
             PICK(random, ".h", ".inc", ".inl", ".hpp", ".hh", ".hxx", ".ipp", "", ".h.in"));
    write_file("old/slot.h", slot);
    write_file("new/slot.h", slot);
    if (planted) {
        write_file(text("old/%s", name), "#pragma once\nstruct job { int id; };\n");
        write_file(text("new/%s", name), "#pragma once\nstruct job { long first; int id; };\n");
    }
    return "diff old new";
}

static const char *break_in_a_folders_library(GRand *random, bool planted)
{
    const char *folder = any_folder(random);
    const char *name = PICK(random, "libw.so", "libw.so.1.2", "plugin.node", "w.o");
    write_file("old/slot.h", slot);
    write_file("new/slot.h", slot);
    must("echo 'int stop(void);' | tee old/w.h >new/w.h");
    write_file("w.c",
               "int run(void) { return 0; }\n#ifdef OLD\nint stop(void) { return 0; }\n#endif\n");
    const char *how = g_str_has_suffix(name, ".o") ? "-c" : "-shared -fPIC";
    if (planted)
        must("mkdir -p 'old/%s' 'new/%s' && gcc -g %s -DOLD w.c -o 'old/%s/%s' && gcc -g %s w.c -o "
             "'new/%s/%s'",
             folder, folder, how, folder, name, how, folder, name);
    return "diff old new";
}

static const char *break_in_a_unit(GRand *random, bool planted)
{
    const char *flags = planted ? poor_debug_flags(random) : "-g";
    write_file("item.h", "struct item { int id;\n#ifdef BIG\nchar more[96];\n#endif\n};\n");
    write_file("a.c", "int version(void) { return 1; }\n");
    write_file("b.c", "#include \"item.h\"\nint run(struct item *i) { return i->id; }\n");
    must("gcc -c -fPIC %s b.c && gcc -g -shared -fPIC a.c b.o -o old.so && "
         "gcc -c -fPIC %s %s b.c && gcc -g -shared -fPIC a.c b.o -o new.so",
         flags, flags, planted ? "-DBIG" : "");
    if (g_rand_boolean(random))
        return "diff old.so new.so";
    must("abicheck baseline old.so -o stored");
    return "diff stored new.so";
}

static const char *break_in_a_configuration(GRand *random, bool planted)
{
    write_file("old.h",
               "struct s { int a;\n#ifdef WIDE\nchar b;\n#endif\n};\nvoid f(struct s *);\n");
    must("sed 's/char/%s/' old.h >new.h", planted ? "double" : "char");
    write_file("both.yaml", "configurations:\n  default:\n  wide: {macros: {WIDE: 1}}\n");
    bool old_lacks = g_rand_boolean(random);
    must("abicheck baseline old.h -t x86_64 %s -o stored",
         planted && old_lacks ? "" : "-c both.yaml");
    return planted && !old_lacks ? "diff stored new.h" : "diff -c both.yaml stored new.h";
}

static const char *break_on_a_target(GRand *random, bool planted)
{
    write_file("old.h", "struct s { long a; };\nvoid f(struct s *);\n");
    write_file("new.h",
               text("struct s { long %s a; };\nvoid f(struct s *);\n", planted ? "long" : ""));
    const char *lacking = planted ? PICK(random, "old", "new") : "neither";
    must("for side in old new; do abicheck baseline $side.h -o $side $([ $side = %s ] && echo -t "
         "x86_64); done",
         lacking);
    return "diff old new";
}

static Form *const forms[] = {
    overflow_in_a_file,         overflow_in_a_unit, overflow_in_a_library,    break_in_a_file,
    break_in_a_folders_library, break_in_a_unit,    break_in_a_configuration, break_on_a_target};

static Run run_seed(const char *program, guint seed, bool planted)
{
    must("rm -rf ./*");
    return shell("%s %s # seed %u", program,
                 forms[seed % G_N_ELEMENTS(forms)](g_rand_new_with_seed(seed), planted), seed);
}

Test(planted, inputs_pass_without_the_fault)
{
    for (guint seed = 0; seed < SEEDS / 3; seed++)
        expect_status(run_seed("abicheck", seed, false), 0);
}

Test(planted, never_passes)
{
    for (guint seed = 0; seed < SEEDS; seed++) {
        Run run = run_seed("abicheck", seed, true);
        cr_expect_neq(run.status, 0, "`%s` passed\n%s", run.command, run.out);
    }
}

Test(planted, every_form_passes_for_some_seed_without_the_ledger)
{
    for (guint form = 0; form < G_N_ELEMENTS(forms); form++) {
        /* A folder's libraries are compared and each command is replayed, so these show anyway. */
        bool passed =
            forms[form] == break_in_a_folders_library || forms[form] == overflow_in_a_unit;
        for (guint seed = form; !passed && seed < SEEDS; seed += G_N_ELEMENTS(forms))
            passed = run_seed("abicheck-without-ledger", seed, true).status == 0;
        cr_expect(passed, "form %u does not need the ledger", form);
    }
}
