/* A tree that is only configured must have the interface of its real install. Each seed gives a
 * project whose headers lie, are made and are installed in different ways. The same project is
 * written for CMake, Meson and Automake. SEEDS and FIRST_SEED choose others. */
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    PRIVATE,
    LISTED,        /* named in an install rule */
    IN_FOLDER,     /* installed with all of its folder */
    LEFT_OUT,      /* in that folder, and excluded */
    CONFIGURED,    /* made from a template */
    BUILT,         /* written by a script */
    BUILT_BY_TOOL, /* written by a program that the build compiles */
    FATE_COUNT
} Fate;

enum {
    HEADER_COUNT = 7
};

typedef struct {
    Fate fate;
    const char *name;        /* h3.h */
    const char *folder;      /* in the sources */
    const char *destination; /* below include/: "" or "p/" */
    const char *text;
} Header;

typedef struct {
    Header headers[HEADER_COUNT];
    bool is_wide; /* clients are given WIDE */
} Project;

static bool is_installed(const Header *header)
{
    return header->fate != PRIVATE && header->fate != LEFT_OUT;
}

static bool is_generated(const Header *header)
{
    return header->fate >= CONFIGURED;
}

static const char *pick(GRand *random, const char *const *choices, int count)
{
    return choices[g_rand_int_range(random, 0, count)];
}

/* A header may include an earlier one by its installed name, which the sources know it by nowhere.
 */
static const char *text_of(GRand *random, const Project *project, int index)
{
    const Header *header = &project->headers[index];
    const Header *earlier = &project->headers[g_rand_int_range(random, 0, MAX(index, 1))];
    GString *out = g_string_new("#pragma once\n");
    bool includes = index > 0 && is_installed(header) && is_installed(earlier);
    if (includes && g_str_equal(header->destination, earlier->destination) &&
        g_rand_boolean(random))
        g_string_append_printf(out, "#include \"%s\"\n", earlier->name);
    else if (includes)
        g_string_append_printf(out, "#include <%s%s>\n", earlier->destination, earlier->name);
    g_string_append_printf(out, "struct s%d {\n  char name[%s];\n", index,
                           header->fate == CONFIGURED ? "@LENGTH@" : "3");
    g_string_append(out,
                    "#ifdef WIDE\n  long wide;\n#endif\n#ifdef BUILDING\n  long own;\n#endif\n");
    if (includes)
        g_string_append_printf(out, "  struct s%d inner;\n", (int)(earlier - project->headers));
    g_string_append_printf(out, "};\nint f%d(struct s%d *);\n", index, index);
    return out->str;
}

static Project make_project_from(unsigned seed)
{
    static const char *const folders[] = {"include", "src", "src/deep", "vendor/include"};
    static const char *const destinations[] = {"", "p/", "p/sub/"};
    GRand *random = g_rand_new_with_seed(seed);
    Project project = {.is_wide = g_rand_boolean(random)};
    for (int i = 0; i < HEADER_COUNT; i++) {
        Header *header = &project.headers[i];
        header->fate = i == 0 ? LISTED : (Fate)g_rand_int_range(random, 0, FATE_COUNT);
        bool in_folder = header->fate == IN_FOLDER || header->fate == LEFT_OUT;
        header->name = text("h%d%s.h", i, header->fate == LEFT_OUT ? "_own" : "");
        header->folder = in_folder ? "api" : pick(random, folders, header->fate == PRIVATE ? 4 : 3);
        header->destination = in_folder ? "api/" : pick(random, destinations, 3);
        header->text = text_of(random, &project, i);
    }
    return project;
}

static void write_sources(const Project *project)
{
    for (const Header *header = project->headers; header < project->headers + HEADER_COUNT;
         header++)
        write_file(text("p/%s/%s%s", header->folder, header->name,
                        header->fate == CONFIGURED ? ".in"
                        : is_generated(header)     ? ".table"
                                                   : ""),
                   header->text);
    write_file("p/api/always.h", "#pragma once\nint always(void);\n");
    write_file("p/p.c", "int always(void) { return 0; }\n");
    write_file("p/copy.sh", "cat \"$1\" >\"$2\"\n");
    write_file("p/tool.c",
               "#include <stdio.h>\nint main(int argc, char **argv) {\n"
               "  FILE *in = fopen(argv[1], \"r\"), *out = fopen(argv[2], \"w\");\n"
               "  for (int c; (c = getc(in)) != EOF;) putc(c, out);\n  return fclose(out);\n}\n");
    write_file("p/p.pc", text("Name: p\nDescription: p\nVersion: 1\nCflags: %s\n",
                              project->is_wide ? "-DWIDE" : ""));
}

static void write_cmake(const Project *project)
{
    GString *out =
        g_string_new("cmake_minimum_required(VERSION 3.19)\nproject(p C)\nset(LENGTH "
                     "9)\nadd_executable(tool tool.c)\n"
                     "add_library(p SHARED p.c)\ntarget_compile_definitions(p PRIVATE BUILDING)\n"
                     "install(FILES p.pc DESTINATION lib/pkgconfig)\n"
                     "install(DIRECTORY api DESTINATION include PATTERN *_own.h EXCLUDE)\n");
    for (const Header *header = project->headers; header < project->headers + HEADER_COUNT;
         header++) {
        const char *source = text("${PROJECT_SOURCE_DIR}/%s/%s", header->folder, header->name);
        const char *made = text("${PROJECT_BINARY_DIR}/%s", header->name);
        if (header->fate == CONFIGURED)
            g_string_append_printf(out, "configure_file(%s.in %s)\n", source, made);
        else if (is_generated(header))
            g_string_append_printf(
                out,
                "add_custom_command(OUTPUT %1$s COMMAND %3$s %2$s.table %1$s DEPENDS %2$s.table)\n"
                "target_sources(p PRIVATE %1$s)\n",
                made, source, header->fate == BUILT ? "sh ${PROJECT_SOURCE_DIR}/copy.sh" : "tool");
        if (header->fate == LISTED || is_generated(header))
            g_string_append_printf(out, "install(FILES %s DESTINATION include/%s)\n",
                                   is_generated(header) ? made : source, header->destination);
    }
    write_file("p/CMakeLists.txt", out->str);
}

static void write_meson(const Project *project)
{
    GString *out =
        g_string_new("project('p', 'c')\ntool = executable('tool', 'tool.c')\n"
                     "shared_library('p', 'p.c', c_args: '-DBUILDING')\n"
                     "install_data('p.pc', install_dir: 'lib/pkgconfig')\nleft_out = []\n");
    for (const Header *header = project->headers; header < project->headers + HEADER_COUNT;
         header++) {
        const char *source = text("%s/%s", header->folder, header->name);
        const char *where = text("install_dir: 'include/%s'", header->destination);
        if (header->fate == LISTED)
            g_string_append_printf(out, "install_headers('%s', %s)\n", source, where);
        else if (header->fate == LEFT_OUT)
            g_string_append_printf(out, "left_out += '%s'\n", header->name);
        else if (header->fate == CONFIGURED)
            g_string_append_printf(
                out,
                "configure_file(input: '%s.in', output: '%s', configuration: {'LENGTH': 9}, %s)\n",
                source, header->name, where);
        else if (is_generated(header))
            g_string_append_printf(
                out,
                "custom_target(input: '%s.table', output: '%s', install: true, %s,\n"
                "              command: [%s, '@INPUT@', '@OUTPUT@'])\n",
                source, header->name, where,
                header->fate == BUILT ? "'sh', files('copy.sh')" : "tool");
    }
    g_string_append(out,
                    "install_subdir('api', install_dir: 'include', exclude_files: left_out)\n");
    write_file("p/meson.build", out->str);
}

static void write_automake(const Project *project)
{
    GString *templates = g_string_new("Makefile");
    GString *out =
        g_string_new("noinst_LIBRARIES = libp.a\nlibp_a_SOURCES = p.c\nlibp_a_CPPFLAGS = "
                     "-DBUILDING\nnoinst_PROGRAMS = tool\n"
                     "pcdir = $(libdir)/pkgconfig\npc_DATA = p.pc\n"
                     "install-data-local:\n\t$(MKDIR_P) $(DESTDIR)$(includedir)/api\n"
                     "\tfor file in $(srcdir)/api/*.h; do case $$file in *_own.h) ;; \\\n"
                     "\t  *) $(INSTALL_DATA) $$file $(DESTDIR)$(includedir)/api/`basename $$file` "
                     ";; esac; done\n");
    for (int i = 0; i < HEADER_COUNT; i++) {
        const Header *header = &project->headers[i];
        const char *source = text("%s/%s", header->folder, header->name);
        if (header->fate == CONFIGURED)
            g_string_append_printf(templates, " %s:%s.in", header->name, source);
        else if (is_generated(header))
            g_string_append_printf(out, "%1$s: %2$s.table tool\n\t%3$s $(srcdir)/%2$s.table $@\n",
                                   header->name, source,
                                   header->fate == BUILT ? "sh $(srcdir)/copy.sh" : "./tool");
        if (header->fate == LISTED || is_generated(header))
            g_string_append_printf(out, "h%1$ddir = $(includedir)/%2$s\n%3$sh%1$d_HEADERS = %4$s\n",
                                   i, header->destination, is_generated(header) ? "nodist_" : "",
                                   is_generated(header) ? header->name : source);
    }
    write_file("p/Makefile.am", out->str);
    write_file("p/configure.ac",
               text("AC_INIT([p], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nAC_PROG_RANLIB\n"
                    "AC_SUBST([LENGTH], [9])\nAC_CONFIG_FILES([%s])\nAC_OUTPUT\n",
                    templates->str));
}

/* `configure` runs in an empty build folder beside p. */
static void hold_against_install(void (*write_build)(const Project *), const char *configure,
                                 const char *install)
{
    unsigned first =
        g_getenv("FIRST_SEED") ? (unsigned)strtoul(g_getenv("FIRST_SEED"), NULL, 10) : 1;
    unsigned count = g_getenv("SEEDS") ? (unsigned)strtoul(g_getenv("SEEDS"), NULL, 10) : 3;
    for (unsigned seed = first; seed < first + count; seed++) {
        Project project = make_project_from(seed);
        write_sources(&project);
        write_build(&project);
        must("mkdir build && cd build && %s", configure);
        const char *listed =
            must("abicheck baseline build -v -t x86_64 -o tree.json >log 2>&1 || cat log; "
                 "sed -n 's|^public header: .*, installed as /||p' log | sort");
        must("(cd build && DESTDIR=$PWD/../root %s) && abicheck baseline root -t x86_64 -o "
             "install.json",
             install);
        cr_expect_str_eq(listed, must("cd root && find * -name '*.h' | sort"), "seed %u lists:\n%s",
                         seed, read_file("log"));
        Run difference = shell("diff install.json tree.json");
        cr_expect_eq(difference.status, 0, "seed %u:\n%s%s", seed, difference.out, difference.err);
        expect_has(read_file("tree.json"), "\"f0\"");
        must("rm -r p build root *.json");
    }
}

Test(installs, cmake_with_make)
{
    hold_against_install(write_cmake, "cmake ../p", "make install");
}

Test(installs, cmake_with_ninja)
{
    hold_against_install(write_cmake, "cmake -G Ninja ../p", "ninja install");
}

Test(installs, meson)
{
    hold_against_install(write_meson, "meson setup ../p", "ninja install");
}

Test(installs, automake)
{
    hold_against_install(write_automake, "autoreconf -i ../p && ../p/configure", "make install");
}
