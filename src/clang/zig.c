#include "clang/zig.h"

#include "base/lock.h"
#include "base/paths.h"
#include "base/process.h"
#include "clang/compiler.h"

#include <string.h>

void zig_add_command(const Target *target, bool is_cxx, Strings *out)
{
    /* zig defines NDEBUG with -O, and turns a sanitizer on without it. */
    strings_add_vector(out, (char *[]){"zig", is_cxx ? "c++" : "cc", "-target", (char *)target->zig,
                                       "-UNDEBUG", "-fno-sanitize=undefined", NULL});
}

/* The preprocessor prints the macros of its command line under that name. */
static void read_flags(const char *output, Strings *flags)
{
    const char *start = strstr(output, "\"<command line>\"");
    g_auto(GStrv) lines = g_strsplit(start ? start : "", "\n", -1);
    for (char **line = lines; *line && !g_str_has_prefix(*line, "# "); line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 3);
        if (g_strv_length(words) == 3 && strcmp(words[0], "#define") == 0 &&
            strcmp(words[1], "_DEBUG") != 0)
            strings_add(flags, intern_take(g_strconcat("-D", words[1], "=", words[2], NULL)));
    }
}

static void ask(const Target *target, bool is_cxx, ZigLibrary *library)
{
    g_autoptr(Strings) command = g_ptr_array_new();
    zig_add_command(target, is_cxx, command);
    strings_add_vector(command,
                       (char *[]){"-E", "-dD", "-v", is_cxx ? "-xc++" : "-xc", "/dev/null", NULL});
    g_auto(Output) output = {0};
    if (!process_run(command, NULL, &output, NULL)) {
        library->problem = "install zig, which has them: conda install -c conda-forge zig";
        return;
    }
    g_autoptr(Strings) folders = g_ptr_array_new();
    search_list_read(output.err, NULL, folders);
    /* The C++ library comes before the compiler's own headers, and the C library after them. */
    Strings *list = library->cxx_folders;
    EACH (const char, folder, folders)
        if (folder_has(folder, "__stddef_max_align_t.h"))
            list = library->folders;
        else if (strstr(folder, "/libc"))
            strings_add(list, folder);
    read_flags(output.out, library->flags);
    g_autofree char *complaint = output_complaint(&output);
    if (!output.succeeded || library->folders->len == 0)
        library->problem = intern_take(
            g_strdup_printf("the installed zig gives none for %s (%s); install zig 0.15 or later",
                            target->zig, complaint));
}

const ZigLibrary *zig_library(const Target *target, bool is_cxx)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static GHashTable *known[2];
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lock);
    if (!known[is_cxx])
        known[is_cxx] = g_hash_table_new(g_str_hash, g_str_equal);
    ZigLibrary *library = g_hash_table_lookup(known[is_cxx], target->zig);
    if (!library) {
        library = g_new(ZigLibrary, 1);
        *library = (ZigLibrary){g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(), NULL};
        ask(target, is_cxx, library);
        g_hash_table_insert(known[is_cxx], (void *)g_intern_string(target->zig), library);
    }
    return library;
}
