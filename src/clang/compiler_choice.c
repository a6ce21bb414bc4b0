#include "clang/compiler_choice.h"

#include "base/error.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/process.h"
#include "contract/abis.h"
#include "clang/zig.h"

#include <string.h>

bool program_is_clang(const char *program)
{
    const Compiler *plain = compiler_plain(program);
    return plain->machine ? compiler_is_clang(plain) : strstr(path_name(program), "clang") != NULL;
}

const Compiler *compiler_of_build(const Flags *flags)
{
    const Compiler *own = flags->compiler ? compiler_plain(flags->compiler) : NULL;
    /* A contract may overrule the build. */
    return own && own->machine && compiler_is_clang(own) == flags->by_clang ? own : NULL;
}

bool compiler_is_usual(const Target *target)
{
    g_autofree char *usual = g_strconcat(target->name, "-gcc", NULL);
    return strcmp(target->gcc, usual) == 0;
}

static bool builds_for(const Compiler *own, const Target *target)
{
    if (!own || !compiler_is_usual(target))
        return false;
    return strcmp(own->machine, target->name) == 0 ||
           (target_is_host(target) && abi_of_triple(own->machine) == target->abi);
}

bool build_is_for(const Target *target, const Flags *flags)
{
    const Compiler *own = flags->compiler ? compiler_plain(flags->compiler) : NULL;
    return own && own->machine ? abi_of_triple(own->machine) == target->abi
                               : target_is_host(target);
}

/* Only Debian names it after the host's multiarch folder. NULL when there is none. */
static const char *host_gcc(void)
{
    if (program_exists(ABICHECK_HOST "-gcc"))
        return ABICHECK_HOST "-gcc";
    const char *const names[] = {"gcc", "cc", g_getenv("CC")};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const Compiler *found =
            names[i] && program_exists(names[i]) ? compiler_plain(names[i]) : NULL;
        if (found && found->machine && !compiler_is_clang(found) &&
            abi_of_triple(found->machine) == abi_of_triple(ABICHECK_HOST))
            return names[i];
    }
    return NULL;
}

bool compiler_is_only_clang(void)
{
    static gsize answer;
    if (g_once_init_enter(&answer))
        g_once_init_leave(&answer, 1 + (!host_gcc() && program_exists("clang")));
    return answer == 2;
}

/* The installed gcc for the target, or NULL. Sets *flag where that needs one for it. */
static const char *installed_gcc(const Target *target, const char **flag)
{
    *flag = NULL;
    if (program_exists(target->gcc))
        return target->gcc;
    *flag = target_shares_host(target) ? target->shared_gcc_flag : NULL;
    return *flag || (target_is_host(target) && compiler_is_usual(target)) ? host_gcc() : NULL;
}

const Strings *compiler_usual_folders(const Target *target)
{
    const char *flag = NULL;
    const char *gcc = installed_gcc(target, &flag);
    return gcc ? compiler_plain(gcc)->system_folders : NULL;
}

const Strings *compiler_system_folders(const Target *target, const Flags *flags)
{
    const Compiler *own = compiler_of_build(flags);
    return builds_for(own, target) ? own->system_folders : NULL;
}

bool compiler_command(const Target *target, const Flags *flags, Strings *out, GError **error)
{
    const Compiler *own = compiler_of_build(flags);
    const char *flag = NULL;
    if (target_uses_zig(target)) {
        zig_add_command(target, flags->is_cxx, out);
    } else if (target_by_clang(target, flags)) {
        const char *beside = path_from(ABICHECK_CLANG_INCLUDE, "../../../../bin/clang");
        const char *clang = own && flags->by_clang    ? flags->compiler
                            : program_exists("clang") ? "clang"
                                                      : beside;
        if (!program_exists(clang))
            return fail(error, "clang is not installed: %s", install_command("clang"));
        strings_add_vector(out, (char *[]){(char *)clang, "-target", (char *)target->triple, NULL});
    } else if (builds_for(own, target)) {
        strings_add(out, flags->compiler);
    } else if (installed_gcc(target, &flag)) {
        strings_add_vector(out,
                           (char *[]){(char *)installed_gcc(target, &flag), (char *)flag, NULL});
    } else {
        const char *package = target_is_host(target) ? "gcc" : target->gcc_package;
        return package
                   ? fail(error, "%s is not installed: %s", target->gcc, install_command(package))
                   : fail(error, "%s is not installed; name the target's gcc in abicheck.yaml",
                          target->gcc);
    }
    return true;
}
