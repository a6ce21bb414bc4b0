#include "headers/gcc/compile.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/words.h"
#include "model/cxx_names.h"
#include "clang/compiler_choice.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool add_compiler(const Unit *unit, Strings *command, GError **error)
{
    const Target *target = unit->setting->target;
    if (!compiler_command(target, unit->flags, command, error))
        return false;
    if (unit->by_clang) {
        if (!target_uses_zig(target))
            strings_add(command, "-nostdlibinc");
        strings_add_all(command, target->flags);
    } else {
        /* As the whole program, the unit's functions are unused, and get no code. */
        strings_add_vector(command, (char *[]){"-nostdinc", "-iwithprefix", "include",
                                               "-fwhole-program", "-ftoplevel-reorder", NULL});
    }
    if (!unit->flags->by_clang)
        strings_add_all(command, unit->flags->gcc_only);
    if (unit->parsed->compiler->standard)
        strings_add(command, unit->parsed->compiler->standard);
    if (!g_hash_table_contains(unit->parsed->compiler->macros, "__FLT16_MANT_DIG__"))
        strings_add(command, "-D_Float16=short");
    strings_add(command, unit->flags->is_cxx ? "-xc++" : "-xc");
    if (unit->flags->is_cxx)
        strings_add_vector(
            command,
            (char *[]){"-D_Alignof=alignof", "-fno-access-control",
                       unit->by_clang ? "-fstandalone-debug" : "-femit-class-debug-always", NULL});
    EACH (const char, folder, unit->parsed->compiler->cxx_folders)
        strings_add_vector(command, (char *[]){"-isystem", (char *)folder, NULL});
    return true;
}

/* An assertion that fails must not keep the compiler from the rest of its work. */
static void add_without_assertions(Strings *command)
{
    strings_add_vector(command,
                       (char *[]){"-D_Static_assert(...)=", "-Dstatic_assert(...)=", NULL});
}

static const char *shadow_of(const Scratch *scratch, const char *path)
{
    return intern_take(g_strconcat(scratch->path, path, NULL));
}

/* A file may include a neighbour in a branch that only this compiler takes. */
static void add_neighbours(const Unit *unit, const char *path, Strings *paths)
{
    g_autoptr(Strings) no_folders = g_ptr_array_new();
    const Source *source = source_load(unit->setting->sources, path, NULL);
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        const char *found = line->kind == DIRECTIVE_INCLUDE && line->quoted
                                ? source_resolve(unit->setting->sources, path, line, no_folders)
                                : NULL;
        if (found)
            strings_add(paths, found);
    }
}

/* A compiler cannot be given file contents, so it reads a copy of the folder tree in which the
 * overlaid files are real and the others are links. */
static bool make_shadow(const Unit *unit, const Scratch *scratch, GError **error)
{
    g_autoptr(Strings) paths = g_ptr_array_new();
    strings_add_all(paths, unit->parsed->included);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const GString *text = overlay_get(unit->overlay, path_real(path));
        if (!g_path_is_absolute(path) || setting_is_compilers(unit->setting, path) ||
            (!text && setting_home_of(unit->setting, path) == HOME_C_LIBRARY))
            continue;
        const char *plain = intern_take(g_canonicalize_filename(path, NULL));
        const char *shadow = shadow_of(scratch, plain);
        if (g_file_test(shadow, G_FILE_TEST_EXISTS))
            continue;
        add_neighbours(unit, path, paths);
        if (text && !scratch_write(scratch, plain, text->str, error))
            return false;
        if (!text && (g_mkdir_with_parents(path_folder(shadow), 0700) != 0 ||
                      symlink(path_real(path), shadow) != 0))
            return fail(error, "%s: %s", shadow, g_strerror(errno));
    }
    return true;
}

/* The real folder follows its shadow, for the files that only this compiler includes. */
static void add_folder(const Scratch *scratch, const char *option, const char *folder,
                       Strings *command)
{
    g_mkdir_with_parents(shadow_of(scratch, folder), 0700);
    strings_add_vector(command, (char *[]){(char *)option, (char *)shadow_of(scratch, folder),
                                           (char *)option, (char *)folder, NULL});
}

static void add_flags(const Unit *unit, const Scratch *scratch, Strings *command)
{
    const Strings *arguments = unit->arguments;
    for (guint i = 0; i < arguments->len; i++) {
        const char *flag = arguments->pdata[i];
        if (is_one_of(flag, "-I -isystem -iquote -idirafter")) {
            add_folder(scratch, flag, arguments->pdata[++i], command);
        } else {
            bool shadowed = g_path_is_absolute(flag) && path_is_file(shadow_of(scratch, flag));
            strings_add(command, shadowed ? shadow_of(scratch, flag) : flag);
        }
    }
    g_autoptr(Strings) dependencies = g_ptr_array_new();
    sysroot_add_folders(unit->flags->sysroot, dependencies);
    EACH (const char, folder, dependencies)
        strings_add_vector(command,
                           (char *[]){"-isystem", (char *)shadow_of(scratch, folder), NULL});
    if (build_is_for(unit->setting->target, unit->flags))
        strings_add_all(command, unit->flags->machine);
    EACH (const char, folder, unit->setting->library.folders)
        if (setting_hides_part_of(unit->setting, folder_index))
            strings_add_vector(command,
                               (char *[]){"-idirafter", (char *)shadow_of(scratch, folder), NULL});
        else
            add_folder(scratch, "-idirafter", folder, command);
}

/* libclang names an explicit specialization as it was written, which only its own scope may be able
 * to read. Such a type is reached through what holds it. */
static bool blank_rejected_probes(GString *text, size_t start, const char *complaints)
{
    bool any = false;
    unsigned number = 1;
    for (char *line = text->str; *line; number++) {
        size_t length = strcspn(line, "\n");
        g_autofree char *place = g_strdup_printf("%s:%u:", path_name(MAIN_FILE), number);
        if (line >= text->str + start && strstr(complaints, place)) {
            memset(line, ' ', length);
            any = true;
        }
        line += length + (line[length] != '\0');
    }
    return any;
}

/* Only ELF is read. For another format the compiler stops at LLVM's code, whose debug information
 * has every figure already, and makes that into an object for Linux. */
static bool needs_conversion(const Unit *unit)
{
    AbiSystem system = unit->setting->target->abi->system;
    return unit->by_clang && (system == SYSTEM_MACOS || system == SYSTEM_WINDOWS);
}

static bool convert(const Strings *compilation, const char *object, Output *output, GError **error)
{
    g_autoptr(Strings) command = g_ptr_array_new();
    for (guint i = 0; i == 0 || strcmp(compilation->pdata[i - 1], "-target") != 0; i++)
        strings_add(command, compilation->pdata[i]);
    const char *triple = compilation->pdata[command->len];
    g_autofree char *linux_triple =
        g_strdup_printf("%.*s-linux-musl", (int)strcspn(triple, "-"), triple);
    g_autofree char *code = g_strconcat(object, ".ll", NULL);
    strings_add_vector(
        command, (char *[]){linux_triple, "-w", "-g", "-c", code, "-o", (char *)object, NULL});
    output_clear(output);
    return process_run(command, NULL, output, error);
}

/* Writes the unit's files below `scratch`, and returns the text of its main file. */
static GString *prepare(const Unit *unit, const char *probes, const Scratch *scratch,
                        Strings *command, GError **error)
{
    if (!add_compiler(unit, command, error) || !make_shadow(unit, scratch, error))
        return NULL;
    g_autofree char *includes = unit_main_text(unit, scratch->path);
    g_autoptr(GString) text = g_string_new(includes);
    EACH (const char, file, unit->files)
        if (!path_is_file(shadow_of(scratch, file)))
            g_string_replace(text, shadow_of(scratch, file), file, 1);
    g_string_append(text, probes);
    add_flags(unit, scratch, command);
    return scratch_write(scratch, MAIN_FILE, text->str, error) ? g_steal_pointer(&text) : NULL;
}

static char *without_shadow(const Scratch *scratch, const char *text)
{
    GString *plain = g_string_new(text);
    g_string_replace(plain, scratch->path, "", 0);
    return g_string_free(plain, FALSE);
}

static void *refuse(const Strings *command, const Output *output, const Scratch *scratch,
                    GError **error)
{
    g_autofree char *complaint = output_complaint(output);
    g_autofree char *plain = without_shadow(scratch, complaint);
    return fail_null(error, "%s does not compile it: %s", (const char *)command->pdata[0], plain);
}

/* They have the form FILE:LINE:COLUMN: error: MESSAGE. */
static void add_refusals(Arena *arena, const char *complaints, GPtrArray *refusals)
{
    g_autoptr(GRegex) form = g_regex_new("^(\\S.*?):(\\d+):(?:\\d+:)? (?:fatal )?error: (.*)",
                                         G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (bool found = g_regex_match(form, complaints, 0, &match); found;
         found = g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        Refusal refusal = {{path_real(parts[1]), (unsigned)g_ascii_strtoull(parts[2], NULL, 10), 0},
                           arena_string(arena, parts[3])};
        g_ptr_array_add(refusals, arena_copy(arena, &refusal, sizeof refusal));
    }
}

const GPtrArray *unit_refusals(const Unit *unit, Judgement judgement, GError **error)
{
    GPtrArray *refusals = arena_list(unit->arena);
    g_autoptr(Strings) command = g_ptr_array_new();
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autoptr(GString) text = scratch ? prepare(unit, "", scratch, command, error) : NULL;
    if (!text)
        return refusals;
    if (!unit->by_clang)
        strings_add_vector(command,
                           (char *[]){"-fno-whole-program", "-ftrack-macro-expansion=0", NULL});
    else
        strings_add(command, "-ferror-limit=0");
    if (judgement == JUDGE_CALLS)
        add_without_assertions(command);
    else
        strings_add(command, "-fsyntax-only");
    strings_add_vector(command, (char *[]){"-w", "-S", (char *)shadow_of(scratch, MAIN_FILE), "-o",
                                           (char *)shadow_of(scratch, "/abicheck-main.s"), NULL});
    g_auto(Output) output = {0};
    if (process_run(command, NULL, &output, error) && !output.succeeded) {
        refuse(command, &output, scratch, error);
        g_autofree char *complaints = without_shadow(scratch, output.err);
        add_refusals(unit->arena, complaints, refusals);
    }
    return refusals;
}

const char *unit_compile(const Unit *unit, const char *probes, const Scratch *scratch,
                         GError **error)
{
    g_autoptr(Strings) command = g_ptr_array_new();
    g_autoptr(GString) text = prepare(unit, probes, scratch, command, error);
    if (!text)
        return NULL;
    add_without_assertions(command);
    const char *object = shadow_of(scratch, "/abicheck-main.o");
    g_autofree char *made = g_strconcat(object, needs_conversion(unit) ? ".ll" : "", NULL);
    if (needs_conversion(unit))
        strings_add(command, "-emit-llvm");
    strings_add_vector(command,
                       (char *[]){"-w", "-g", "-gdwarf-5", "-fno-common", "-fvisibility=default",
                                  "-pipe", needs_conversion(unit) ? "-S" : "-c",
                                  (char *)shadow_of(scratch, MAIN_FILE), "-o", made, NULL});
    g_auto(Output) output = {0};
    if (!process_run(command, NULL, &output, error))
        return NULL;
    if (!output.succeeded && unit->flags->is_cxx &&
        blank_rejected_probes(text, text->len - strlen(probes), output.err)) {
        output_clear(&output);
        if (!scratch_write(scratch, MAIN_FILE, text->str, error) ||
            !process_run(command, NULL, &output, error))
            return NULL;
    }
    if (output.succeeded && needs_conversion(unit) && !convert(command, object, &output, error))
        return NULL;
    return output.succeeded ? object : refuse(command, &output, scratch, error);
}

static void name_members(GHashTable *objects, const Type *record, const char *object)
{
    for (uint32_t i = 0; type_is_record(record) && i < record->count; i++) {
        const Member *member = &record->members[i];
        const Type *inner = type_element(member->type);
        if (!type_is_tagged_kind(inner) || type_name(inner) || member->role != MEMBER_DATA ||
            member->bitfield_width || g_hash_table_contains(objects, inner))
            continue;
        GString *path = g_string_new(object);
        if (member->name)
            g_string_append_printf(path, ".%s", member->name);
        for (const Type *at = type_core(member->type); at->kind == TYPE_ARRAY;
             at = type_core(at->target))
            g_string_append(path, "[0]");
        char *own = g_string_free(path, FALSE);
        g_hash_table_insert(objects, (void *)inner, own);
        name_members(objects, inner, own);
    }
}

bool is_compilers_own(const Type *type)
{
    const char *file = type_core(type)->place.file;
    return type_is_record(type_core(type)) && file && path_below(file, ABICHECK_CLANG_INCLUDE);
}

/* The parts of the standard library are reached through what holds them. */
static bool can_be_named(const Type *type)
{
    const char *name = type_name(type);
    return type_core(type)->pointer_kind == POINTER_PLAIN && !strstr(name, "(lambda") &&
           !strstr(name, "(unnamed") &&
           !(name_is_standard(name) &&
             (type->kind == TYPE_TYPEDEF || *name == '_' || *name_unscoped(name) == '_'));
}

GHashTable *objects_of_types(const Model *model, guint first_type)
{
    GHashTable *objects = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = first_type; i < model->types->len; i++) {
        const Type *type = model->types->pdata[i];
        const Type *element = type_element(type);
        if (!type_name(type) || type_unknown(type) || type_plain(type)->incomplete ||
            (type_is_record(type) && type->name && is_compilers_own(type)) ||
            element->kind == TYPE_FOREIGN || element->kind == TYPE_VOID ||
            element->kind == TYPE_FUNCTION || g_str_has_prefix(type_name(type), "__va_list") ||
            g_str_equal(type_name(type), "__builtin_va_list"))
            continue;
        if (!can_be_named(type))
            continue;
        g_autoptr(GString) spelling = g_string_new(intern_take(type_spelling(type)));
        g_string_replace(spelling, "(anonymous namespace)::", "", 0);
        /* A function may have the name of a class. */
        char *object = g_strdup_printf(
            "(*(%s %s *)0)", type->is_cxx && type->name ? type_keyword(type) : "", spelling->str);
        g_hash_table_insert(objects, (void *)type, object);
        name_members(objects, type, object);
    }
    return objects;
}

void append_member_undefs(GString *probes, const Model *model, guint first_type)
{
    for (guint i = first_type; i < model->types->len; i++) {
        const Type *type = model->types->pdata[i];
        for (uint32_t j = 0; type_is_record(type) && j < type->count; j++)
            if (type->members[j].name && type->members[j].role == MEMBER_DATA &&
                strcmp(type->members[j].name, "defined") != 0)
                g_string_append_printf(probes, "#undef %s\n", type->members[j].name);
    }
}
