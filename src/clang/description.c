#include "clang/description.h"

#include "base/lock.h"
#include "base/words.h"
#include "clang/compiler_choice.h"
#include "clang/cxx_library.h"
#include "clang/gcc_table.h"
#include "clang/predefined.h"

#include <string.h>

/* The flags that may change what is predefined. */
static Strings *telling_flags(const Target *target, const Flags *flags)
{
    g_autoptr(Strings) all = g_ptr_array_new();
    target_add_flags(target, flags, all);
    if (build_is_for(target, flags))
        strings_add_all(all, flags->machine);
    /* A target's own flags are libclang's: its gcc has them built in. */
    if (flags->by_clang || !target->gcc_package)
        strings_add_all(all, target->flags);
    EACH (const char, flag, flags->unknown)
        if (flags->by_clang && target_is_host(target) && g_str_has_prefix(flag, "-fsanitize="))
            strings_add(all, flag);
    Strings *kept = g_ptr_array_new();
    if (flags->is_cxx)
        strings_add(kept, "-xc++");
    for (guint i = 0; i < all->len; i++) {
        const char *flag = all->pdata[i];
        if (is_one_of(flag, "-I -isystem -iquote -idirafter -include -imacros -D -U"))
            i++;
        else if (flag[0] == '-' && !strchr("DUI", flag[1]))
            strings_add(kept, flag);
    }
    return kept;
}

static bool names_standard(const Strings *flags)
{
    EACH (const char, flag, flags)
        if (g_str_has_prefix(flag, "-std=") || strcmp(flag, "-ansi") == 0)
            return true;
    return false;
}

/* Every supported compiler knows C23 by its draft name. */
static const char *standard_of(long version)
{
    return version > C17_VERSION    ? "-std=gnu2x"
           : version == C17_VERSION ? "-std=gnu17"
           : version > 199901       ? "-std=gnu11"
           : version == 199901      ? "-std=gnu99"
                                    : "-std=gnu89";
}

/* Every target is read in the language of the build's own compiler. */
static void inherit_language(Compiler *compiler, const Compiler *own)
{
    const char *version = g_hash_table_lookup(own->macros, "__STDC_VERSION__");
    if (version && compiler->standard && compiler_is_known(compiler))
        g_hash_table_insert(compiler->macros, "__STDC_VERSION__", (void *)version);
    EACH (const char, name, own->headers)
        if (compiler->headers->len > 0 && g_str_has_prefix(name, "std"))
            strings_add_once(compiler->headers, name);
}

static bool describe(Compiler *compiler, const Strings *program, const Strings *flags,
                     bool by_clang, GError **error)
{
    g_autoptr(Strings) none = g_ptr_array_new();
    if (compiler_ask(compiler, program, flags))
        return true;
    /* What the compiler cannot say of these flags, libclang does. */
    if (flags->len == 0 || !compiler_ask(compiler, program, none)) {
        if (by_clang)
            return true;
        if (!gcc_table_describe(compiler, error))
            return false;
        g_autoptr(Strings) questions = g_ptr_array_new();
        compiler_add_usual_questions(questions);
        gcc_table_answer(compiler, questions);
    }
    return predefined_apply_flags(compiler->triple, flags, compiler->macros, error);
}

static const char *cxx_standard_of(long version)
{
    return version > 202002   ? "-std=gnu++2b"
           : version > 201703 ? "-std=gnu++20"
           : version > 201402 ? "-std=gnu++17"
                              : "-std=gnu++14";
}

/* A gcc may be installed without its C++ compiler, and the C++ headers without either. */
static bool describe_for_cxx(Compiler *compiler, const Target *target, const Strings *program,
                             const Strings *telling, const Flags *flags, GError **error)
{
    compiler->is_cxx = true;
    if (!describe(compiler, program, telling, target_by_clang(target, flags), error))
        return false;
    if (!names_standard(telling) && compiler_is_known(compiler))
        compiler->standard = cxx_standard_of(compiler_cxx_version(compiler));
    if (!cxx_folders_are_whole(compiler->cxx_folders) || target->sysroot)
        cxx_folders_find(target, compiler->cxx_folders);
    compiler->described = true;
    return true;
}

Compiler *compiler_for(const Target *target, const Flags *flags, GError **error)
{
    const Compiler *own = compiler_of_build(flags);
    g_autoptr(Strings) telling = telling_flags(target, flags);
    g_autofree char *joined = strings_join(telling, "\n");
    g_autofree char *key = g_strjoin(
        "\n", target->name, target->triple, target->gcc, target->sysroot ? target->sysroot : "",
        own ? flags->compiler : "", flags->by_clang ? "clang" : "gcc", joined, NULL);
    Compiler *compiler = compiler_by_key(target, key);
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&compiler->lock);
    if (compiler->described)
        return compiler;

    g_autoptr(Strings) program = g_ptr_array_new();
    /* The host's clang says nothing of another system's, so libclang stands in as itself. */
    if (!target->by_clang)
        compiler_command(target, flags, program, NULL);
    bool implied = !names_standard(telling);
    if (flags->is_cxx)
        return describe_for_cxx(compiler, target, program, telling, flags, error) ? compiler : NULL;
    compiler->standard = implied && own ? standard_of(compiler_c_version(own)) : NULL;
    if (compiler->standard)
        strings_add(telling, compiler->standard);
    if (!describe(compiler, program, telling, target_by_clang(target, flags), error))
        return NULL;
    if (own)
        inherit_language(compiler, own);
    else if (implied && compiler_is_known(compiler))
        compiler->standard = standard_of(compiler_c_version(compiler));
    compiler->described = true;
    return compiler;
}
