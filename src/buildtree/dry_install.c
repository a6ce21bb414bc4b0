#include "buildtree/dry_install.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/slice.h"
#include "base/words.h"
#include "buildtree/dry_run.h"

#include <string.h>

/* The operands of install or cp, wherever that stands behind libtool or a shell. The destination
 * comes last. NULL for any other command. */
static Strings *operands_of(const Strings *words)
{
    g_autoptr(Strings) operands = g_ptr_array_new();
    const char *target = NULL;
    bool copies = false;
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (!copies)
            copies = is_one_of(path_name(word), "install ginstall install-sh install.sh cp rsync");
        else if (g_str_equal(word, "-d") && !g_str_equal(path_name(words->pdata[0]), "cp"))
            break;
        else if (word[0] != '-')
            strings_add(operands, word);
        else if (text_matches(word, "^-[cDpv]*t$") && ++i < words->len)
            target = intern_take(g_strconcat(words->pdata[i], "/", NULL));
        else
            i += text_matches(word, "^-[cDpv]*[mog]$");
    }
    if (target)
        strings_add(operands, target);
    return copies ? g_steal_pointer(&operands) : NULL;
}

static void add_folder(const Twin *twin, const char *folder, const char *destination,
                       Description *description)
{
    g_autoptr(Strings) files = g_ptr_array_new();
    files_below(twin_path(twin, folder), NULL, NULL, NULL, files, NULL);
    EACH (const char, file, files) {
        const char *below = path_below(file, twin_path(twin, folder));
        description_add_installed(description, path_from(folder, below),
                                  path_from(destination, below));
    }
}

/* Nothing has been installed, so only its name shows that a destination is a file. */
static bool names_file(const char *destination, const char *source)
{
    const char *suffix = strrchr(path_name(destination), '.');
    return g_str_equal(path_name(destination), path_name(source)) ||
           (suffix && (path_role(destination) != ROLE_NONE || g_str_has_suffix(source, suffix) ||
                       g_str_equal(suffix, ".pc")));
}

static void add_copies(const Twin *twin, const DryCommand *command, Strings *operands,
                       Description *description)
{
    const char *stage = twin_stage(twin);
    if (operands->len < 2)
        return;
    const char *written = g_ptr_array_steal_index(operands, operands->len - 1);
    const char *destination = path_from(command->folder, written);
    /* What the install depends on may copy files within the tree. */
    if (g_str_has_prefix(destination, stage))
        destination = path_from("/", destination + strlen(stage));
    else if (path_below(destination, twin_site(twin)->build_folder) && !g_path_is_absolute(written))
        return;
    EACH (const char, operand, operands) {
        const char *path = path_from(command->folder, operand);
        bool is_whole =
            g_str_has_suffix(operand, "/.") || (operands->len == 1 && names_file(written, operand));
        const char *to = is_whole ? destination : path_from(destination, path_name(path));
        if (path_role(path) == ROLE_LIBRARY)
            description_add_library(
                description,
                (BuiltLibrary){library_stem(path), !g_str_has_suffix(path, ".a"), true, ""});
        if (path_is_folder(twin_path(twin, path)))
            add_folder(twin, path, to, description);
        else if (!strpbrk(operand, "*?"))
            description_add_installed(description, path, to);
    }
}

/* A later line may move what an earlier one has installed. */
static void follow_move(const Twin *twin, const DryCommand *command, Description *description)
{
    const Strings *words = command->words;
    const char *written = words->pdata[words->len - 1];
    const char *destination = path_below(path_from(command->folder, written), twin_stage(twin));
    for (guint i = 1; destination && i + 1 < words->len; i++) {
        const char *moved =
            path_below(path_from(command->folder, words->pdata[i]), twin_stage(twin));
        const char *to = path_from("/", destination);
        EACH (InstalledFile, file, description->installed)
            if (moved && file->destination == path_from("/", moved))
                file->destination =
                    names_file(written, moved) ? to : path_from(to, path_name(moved));
    }
}

static bool is_header(const char *path, void *context G_GNUC_UNUSED)
{
    return role_is_header(path_role(path));
}

void install_add_mentioned(const Twin *twin, const char *path, Description *description)
{
    const Site *site = twin_site(twin);
    if (!path_below(path, path_folder(site->source_folder)) &&
        !path_below(path, site->build_folder))
        return;
    const char *copy = twin_path(twin, path);
    if (is_header(path, NULL) && path_is_file(copy))
        description_add_installed(description, path, path_from("/usr/include", path_name(path)));
    g_autoptr(Strings) files = g_ptr_array_new();
    files_below(copy, is_header, NULL, NULL, files, NULL);
    EACH (const char, file, files)
        description_add_installed(description, path_from(path, path_below(file, copy)),
                                  path_from("/usr/include", path_below(file, copy)));
}

/* No list can hold every way to copy a file. So on a line that leads to an include folder, a
 * program that is not known to do something else is taken to install all the headers that it is
 * given. */
static void add_handed_over(const Twin *twin, const DryCommand *command, Description *description)
{
    const char *program = path_name(command->words->pdata[0]);
    g_autofree char *stage = g_regex_escape_string(twin_stage(twin), -1);
    g_autofree char *pattern =
        g_strdup_printf("(%s\\S*|\\s[\"']?/(usr|opt)\\S*)/include\\b", stage);
    if (!g_regex_match_simple(pattern, command->line, G_REGEX_RAW, 0) ||
        strings_have(command->words, "-c") || strings_have(command->words, "-o") ||
        is_one_of(program, "make gmake mkdir rm rmdir chmod chown chgrp touch ln exit echo sed"))
        return;
    const char *folder = command->folder;
    for (guint i = 1; i < command->words->len; i++) {
        const char *word = command->words->pdata[i];
        bool changes_folder = g_str_equal(command->words->pdata[i - 1], "-C");
        if (changes_folder)
            folder = path_from(folder, word);
        else if (word[0] && word[0] != '-')
            install_add_mentioned(twin, path_from(folder, word), description);
    }
}

bool dry_install(const Twin *twin, const char *folder, const char *goal, Description *description,
                 GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    DryRun run;
    if (!dry_run(arena, twin, folder, goal, &run, error))
        return false;
    EACH (const DryCommand, command, run.commands) {
        g_autoptr(Strings) operands = operands_of(command->words);
        if (operands && !is_one_of(path_name(command->words->pdata[0]), "find xargs"))
            add_copies(twin, command, operands, description);
        else if (g_str_equal(path_name(command->words->pdata[0]), "mv"))
            follow_move(twin, command, description);
        else
            add_handed_over(twin, command, description);
    }
    return true;
}
