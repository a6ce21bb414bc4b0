#include "clang/own_headers.h"

#include "base/packages.h"
#include "base/paths.h"
#include "base/words.h"
#include "clang/view.h"

#include <string.h>

/* Neither is on disk. The first shows some of libclang's headers, and the second stands for the
 * folder of a gcc that is not installed. */
#define SHOWN_FOLDER "/abicheck-libclang"
#define ABSENT_FOLDER "/abicheck-gcc"

/* gcc's max_align_t has these members. On i386 the third makes it larger than clang's. */
static const char max_align_as_gcc[] =
    "#pragma once\n"
    "typedef struct {\n"
    "    long long __max_align_ll __attribute__((__aligned__(__alignof__(long long))));\n"
    "    long double __max_align_ld __attribute__((__aligned__(__alignof__(long double))));\n"
    "#ifdef __i386__\n"
    "    __float128 __max_align_f128 __attribute__((__aligned__(16)));\n"
    "#endif\n"
    "} max_align_t;\n";

static Strings *libclang_names;
static GHashTable *portable_texts; /* path -> GString */

/* These ask clang about itself, with operators that gcc lacks before version 14. */
static void make_portable(const char *name)
{
    if (!strstr(name, "stddef") &&
        !is_one_of(name, "bmiintrin.h hresetintrin.h immintrin.h keylockerintrin.h pconfigintrin.h "
                         "sgxintrin.h x86gprintrin.h x86intrin.h xmmintrin.h"))
        return;
    const char *path = path_from(ABICHECK_CLANG_INCLUDE, name);
    g_autofree char *contents = NULL;
    if (!g_file_get_contents(path, &contents, NULL, NULL) || !strstr(contents, "__has_"))
        return;
    GString *text = g_string_new(contents);
    g_string_replace(text, "__has_feature(modules)", "0", 0);
    g_string_replace(text, "__has_extension(gnu_asm)", "1", 0);
    g_hash_table_insert(portable_texts, (void *)path, text);
}

static void read_libclang_folder(void)
{
    libclang_names = g_ptr_array_new();
    portable_texts = g_hash_table_new(NULL, NULL);
    g_autoptr(GDir) folder = g_dir_open(ABICHECK_CLANG_INCLUDE, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        /* These belong to LLVM's OpenMP library, whose types are not those of gcc's. */
        if (g_str_has_suffix(name, ".h") && !g_str_has_prefix(name, "omp"))
            strings_add(libclang_names, name);
        make_portable(name);
    }
}

/* Besides gcc's names, the parts that libclang's copies are made of, and two that gcc may keep
 * elsewhere. gcc's own <float.h> has more macros, and nothing that libclang would refuse. */
static bool is_shown(const Compiler *compiler, const char *name, bool x86)
{
    if (compiler->folder && g_str_equal(name, "float.h"))
        return false;
    return compiler->headers->len == 0 || g_str_has_prefix(name, "__") ||
           is_one_of(name, "limits.h tgmath.h arm_vector_types.h") ||
           (x86 && strstr(name + 1, "intrin")) || g_ptr_array_find(compiler->headers, name, NULL);
}

static bool add_view(const Compiler *compiler, Strings *out, GError **error)
{
    bool x86 = strings_have(compiler->headers, "x86gprintrin.h") ||
               strings_have(compiler->headers, "ia32intrin.h");
    g_autoptr(Strings) shown = g_ptr_array_new();
    EACH (char, name, libclang_names)
        if (is_shown(compiler, name, x86))
            g_ptr_array_add(shown, name);
    return view_add_flags(SHOWN_FOLDER, ABICHECK_CLANG_INCLUDE, shown, out, error);
}

static void add_absent(const Compiler *compiler, const Target *target, Overlay *files)
{
    const char *package =
        target_is_host(target) || !target->gcc_package ? "gcc" : target->gcc_package;
    EACH (const char, name, compiler->headers)
        if (!g_ptr_array_find(libclang_names, name, NULL))
            g_string_printf(overlay_set(files, path_from(ABSENT_FOLDER, name), (Slice){"", 0}),
                            "#error <%s> comes with gcc: %s\n", name, install_command(package));
}

bool own_headers_add(const Compiler *compiler, const Setting *setting, Strings *out, Overlay *files,
                     GError **error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_libclang_folder);
    if (compiler_is_clang(compiler)) {
        strings_add_vector(out, (char *[]){"-isystem", ABICHECK_CLANG_INCLUDE, NULL});
        strings_add_once(setting->compiler_folders, ABICHECK_CLANG_INCLUDE);
        /* Another clang's stdint.h must not be the next that libclang's finds. */
        if (compiler->folder) {
            strings_add_vector(out, (char *[]){"-idirafter", (char *)compiler->folder, NULL});
            strings_add_once(setting->compiler_folders, compiler->folder);
        }
        return true;
    }
    if (!add_view(compiler, out, error))
        return false;
    strings_add_once(setting->compiler_folders, SHOWN_FOLDER);
    if (!compiler->folder)
        add_absent(compiler, setting->target, files);
    const char *folder = compiler->folder ? compiler->folder : ABSENT_FOLDER;
    strings_add_vector(out, (char *[]){"-idirafter", (char *)folder, NULL});
    strings_add_once(setting->compiler_folders, folder);

    GHashTableIter each;
    const char *path = NULL;
    const GString *text = NULL;
    for (g_hash_table_iter_init(&each, portable_texts);
         g_hash_table_iter_next(&each, (void **)&path, (void **)&text);)
        overlay_set(files, path, (Slice){text->str, text->len});
    overlay_set(files, ABICHECK_CLANG_INCLUDE "/__stddef_max_align_t.h",
                (Slice){max_align_as_gcc, strlen(max_align_as_gcc)});
    return true;
}
