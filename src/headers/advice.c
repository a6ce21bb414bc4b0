#include "headers/advice.h"

#include "base/packages.h"
#include "headers/failures.h"
#include "clang/cxx_library.h"

#include <string.h>

static bool is_of_c23(const char *message)
{
    return text_matches(
        message, "'(bool|true|false|nullptr|nullptr_t|constexpr|typeof_unqual|alignas|alignof|"
                 "thread_local|static_assert)'");
}

const char *failure_advice(const Unit *unit, const ParseError *error)
{
    Slice macro = guard_macro(error_guard(unit, error));
    if (macro.length > 0)
        return intern_take(
            g_strdup_printf("only you can know what the header asks for: give -D%.*s=VALUE after "
                            "--, or set it under macros in the contract",
                            (int)macro.length, macro.start));
    g_autofree char *missing = error_is_missing_file(error) ? error_quoted_name(error) : NULL;
    if (missing && unit->setting->target->abi->system != SYSTEM_GLIBC &&
        setting_names_c_library(unit->setting, missing))
        return "this target's C library has no such header; include it only where it exists, or "
               "set the macro that guards it under target_settings in the contract";
    const Compiler *compiler = unit->parsed->compiler;
    if (compiler->is_cxx && error_is_missing_file(error) && compiler->cxx_folders->len == 0)
        return cxx_library_advice(unit->setting->target);
    if (compiler->is_cxx && !error_is_missing_file(error))
        return "give the flags that the header needs after -- (-std=c++20, -include config.h, "
               "-D...), or set flags or macros in the contract";
    if (ABICHECK_LLVM < LIBCLANG_WITH_C23 && !error_is_missing_file(error) &&
        (compiler_c_version(unit->parsed->compiler) > C17_VERSION ||
         strstr(error->message, "_Float16")))
        return intern_take(g_strdup_printf("this needs a newer libclang than abicheck was built "
                                           "with: %s or a later one, and build abicheck again",
                                           install_command("libclang-19-dev")));
    if (compiler_c_version(unit->parsed->compiler) <= C17_VERSION && is_of_c23(error->message))
        return "if the header is C23, give -std=c23 after --; otherwise include what declares the "
               "name first, with -include";
    if (error_is_missing_file(error))
        return "add its folder with -I after --, or under include_dirs in the contract; if the "
               "build generates it, run that step first";
    if (strstr(error->message, "_Float") || strstr(error->message, "_Decimal") ||
        strstr(error->message, "__builtin_"))
        return "libclang lacks this construct of gcc's; replace it under macros in the contract";
    return "give the flags that the header needs after -- (-include config.h, -D...), or set "
           "flags or macros in the contract";
}
