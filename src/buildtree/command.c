#include "buildtree/command.h"

#include "base/error.h"
#include "base/files.h"
#include "base/lexer.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/words.h"

#include <string.h>

static const char portable_flags[] =
    "-ansi -pthread -undef -trigraphs -fshort-enums -fno-short-enums -fshort-wchar "
    "-fno-short-wchar -fpack-struct -fno-pack-struct -fsigned-char -funsigned-char "
    "-fno-signed-char -fno-unsigned-char -fms-extensions -fno-ms-extensions -ffreestanding "
    "-fhosted -fblocks -fdeclspec -fgnu89-inline -fPIC -fpic -fPIE -fpie -ffast-math -O -O0 -O1 "
    "-O2 -O3 -Os -Og -Ofast -Oz -fopenmp -fno-openmp -fno-pic -fno-PIC -fno-pie -fno-PIE "
    "-fexceptions -fno-exceptions -frtti -fno-rtti -fchar8_t -fno-char8_t";
static const char x86_flags[] = "-malign-double -mms-bitfields -mno-ms-bitfields -mlong-double-64 "
                                "-mlong-double-80 -mlong-double-128";
static const char gcc_only_flags[] =
    "-fplan9-extensions -funsigned-bitfields -fno-signed-bitfields -m128bit-long-double "
    "-m96bit-long-double -mabi=apcs-gnu -mabi=atpcs";
/* The word size is the target's to choose. */
static const char word_size_flags[] = "-m16 -m31 -m32 -m64 -mx32";
/* They run the command that follows them. */
static const char launchers[] = "ccache sccache buildcache distcc icecc env nice time sh bash";
/* Their argument may look like a flag. */
static const char dropped_pairs[] = "-o -MF -MT -MQ -Xlinker -Xassembler -mllvm -target -arch "
                                    "-include-pch -L -l -u -z -T -dumpbase -dumpdir -aux-info";
/* They bear on messages, debug information, code, linking or the files that are written. */
static const char harmless_flags[] =
    "^-([WgMlLdw]|[cSEsv]$|pipe$|pedantic|pg?$|shared|static|rdynamic|pie$|no-pie$|nostdlib|"
    "nostart|nodefault|save-temps|time|Q|-(coverage|pedantic|param|save-temps|tag|mode|verbose)|"
    "f(no-)?(diagnostics|color|message-length|max-errors|visibility|strict-aliasing|common|wrapv|"
    "strict-overflow|omit-frame-pointer|(function|data)-sections|lto|fat-lto|plt|use-l|unroll|"
    "(asynchronous-)?unwind-tables|(debug|file|macro)-prefix-map|dump|profile|test-coverage|"
    "stack-usage|stack-clash|opt-info|save-optimization|time-|callgraph|tree-|"
    "semantic-interposition|inline-functions|syntax-only|permissive|threadsafe-statics|"
    "implicit-(inline-)?templates|template-|constexpr-|elide-constructors|concepts|coroutines|"
    "sized-deallocation|emit-class-debug-always|standalone-debug|modules-ts|module-mapper|deps-))";
static const struct {
    const char *name, *short_name;
} long_options[] = {
    {"--include-directory-after", "-idirafter"},
    {"--include-directory", "-I"},
    {"--include", "-include"},
    {"--define-macro", "-D"},
    {"--undefine-macro", "-U"},
    {"--imacros", "-imacros"},
    {"--std", "-std="},
    {"--language", "-x"},
    {"--output", "-o"},
    {"--param", "--param="},
};
/* What only the compiler can explain, and takes the next word. */
static const char unknown_pairs[] =
    "-iprefix -iwithprefix -iwithprefixbefore -B -specs --specs -A --config";

bool command_split(const char *text, Strings *out, GError **error)
{
    g_autofree char *line = g_strdelimit(g_strdup(text), "\r", ' ');
    g_auto(GStrv) words = NULL;
    if (*g_strstrip(line) && !g_shell_parse_argv(line, NULL, &words, error))
        return false;
    strings_add_vector(out, words);
    return true;
}

/* Adds a long option in its short spelling, or any other word as it is. */
static void add_word(const char *word, Strings *out)
{
    for (size_t i = 0; i < G_N_ELEMENTS(long_options); i++) {
        size_t length = strlen(long_options[i].name);
        if (strncmp(word, long_options[i].name, length) != 0 ||
            (word[length] && word[length] != '='))
            continue;
        strings_add(out, long_options[i].short_name);
        if (word[length])
            strings_add(out, word + length + 1);
        return;
    }
    strings_add(out, word);
}

/* Opens response files. */
static bool expand(const Strings *arguments, const char *folder, unsigned depth, unsigned *opened,
                   Strings *out, GError **error)
{
    EACH (const char, argument, arguments) {
        if (argument[0] == '@' && g_str_has_suffix(argument, ".modmap")) {
            /* CMake's build writes it, to say where compiled modules lie. */
            continue;
        } else if (argument[0] == '@') {
            const char *path = path_from(folder, argument + 1);
            if (depth == LIMIT_RESPONSE_DEPTH)
                return fail(error, "%s: response files nest deeper than the limit of %d", path,
                            LIMIT_RESPONSE_DEPTH);
            if (++*opened > LIMIT_RESPONSE_FILES)
                return fail(error, "%s: one command opens more response files than the limit of %d",
                            path, LIMIT_RESPONSE_FILES);
            g_autofree char *text = file_read_text(path, LIMIT_CONTRACT_BYTES, NULL, error);
            g_autoptr(Strings) inner = g_ptr_array_new();
            if (!text || !command_split(skip_byte_order_mark(text), inner, error)) {
                g_prefix_error(error, "response file %s: ", argument);
                return false;
            }
            if (!expand(inner, folder, depth + 1, opened, out, error))
                return false;
        } else {
            strings_add(out, argument);
        }
    }
    return true;
}

/* The driver puts the options that it only passes on after its own. */
static void add_in_order(const Strings *arguments, Strings *out)
{
    g_autoptr(Strings) passed = g_ptr_array_new();
    bool is_passed = false;
    EACH (const char, argument, arguments) {
        bool passes_next = is_one_of(argument, "-Xclang -Xpreprocessor");
        g_auto(GStrv) parts =
            g_str_has_prefix(argument, "-Wp,") ? g_strsplit(argument + 4, ",", -1) : NULL;
        if (parts)
            strings_add_vector(passed, parts);
        else if (!passes_next)
            add_word(argument, is_passed ? passed : out);
        is_passed = passes_next;
    }
    strings_add_all(out, passed);
}

static void add_include_folder(Flags *flags, const char *option, const char *folder)
{
    /* Naming these would put the host's C library in front of the target's. */
    if (is_one_of(folder, "/usr/include /usr/local/include /usr/include/" ABICHECK_HOST))
        return;
    /* Where two options name one folder, the compiler decides which counts. */
    const Strings *words = flags->portable;
    for (guint i = 1; i < words->len; i++)
        if (words->pdata[i] == folder && g_str_equal(words->pdata[i - 1], option))
            return;
    strings_add(flags->portable, option);
    strings_add(flags->portable, folder);
    strings_add_once(flags->include_folders, folder);
}

static void add_valued(Flags *flags, const char *option, const char *value, const char *folder)
{
    if (is_one_of(option, "-D -U")) {
        strings_add(flags->portable, intern_take(g_strconcat(option, value, NULL)));
    } else if (is_one_of(option, "-include -imacros")) {
        const char *path = path_from(folder, value);
        strings_add(flags->portable, option);
        strings_add(flags->portable, path_is_file(path) ? path : value);
    } else if (is_one_of(option, "--sysroot -isysroot")) {
        const char *root = path_real(path_from(folder, value));
        flags->sysroot = g_str_equal(root, "/") ? NULL : root;
        add_include_folder(flags, "-idirafter", path_from(root, "usr/include"));
    } else {
        const char *path = path_from(folder, value);
        bool in_system = path_below(path, "/usr/include") != NULL;
        add_include_folder(flags, option, in_system ? path : path_real(path));
    }
}

/* The option that `argument` starts with, of those that take a value; NULL for none. */
static const char *valued_option(const char *argument)
{
    static const char *const options[] = {"-D",        "-U",         "-I",       "-isystem",
                                          "-iquote",   "-idirafter", "-include", "-imacros",
                                          "--sysroot", "-isysroot"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (g_str_has_prefix(argument, options[i]))
            return options[i];
    return NULL;
}

bool command_word_sets_environment(const char *word)
{
    return g_ascii_isupper(word[0]) &&
           text_matches(word, "^(CPATH|C(PLUS)?_INCLUDE_PATH|[A-Z]\\w*_(CC|CXX|C(XX|PP)?FLAGS))=");
}

static void add_plain(Flags *flags, const char *argument)
{
    if (g_str_has_prefix(argument, "-std=") && strstr(argument, "++")) {
        flags->cxx_standard = g_intern_string(argument);
    } else if (g_str_has_prefix(argument, "-x")) {
        flags->stated_language = g_str_has_prefix(argument, "-xc++")     ? AS_CXX
                                 : is_one_of(argument, "-xc -xc-header") ? AS_C
                                                                         : 0;
    } else if (g_str_has_prefix(argument, "-std=")) {
        /* Every supported compiler knows C23 by its draft name. */
        g_autoptr(GString) standard = g_string_new(argument);
        g_string_replace(standard, "23", "2x", 1);
        strings_add(flags->portable, standard->str);
    } else if (is_one_of(argument, portable_flags) ||
               text_matches(argument, "^-f(pack-struct=|(no-)?builtin)")) {
        strings_add(flags->portable, argument);
    } else if (g_str_has_prefix(argument, "-fvisibility=")) {
        flags->hides_symbols = is_one_of(argument, "-fvisibility=hidden -fvisibility=internal");
    } else if (text_matches(argument, "^--param=(con|de)structive-interference-size=")) {
        /* gcc does not show this effect where it only preprocesses. */
        strings_add(flags->portable,
                    intern_take(g_strdup_printf("-D__GCC_%sSTRUCTIVE_SIZE%s",
                                                strstr(argument, "=con") ? "CON" : "DE",
                                                strrchr(argument, '='))));
    } else if (g_str_has_prefix(argument, "-fopenmp=")) {
        strings_add(flags->portable, "-fopenmp");
    } else if (is_one_of(argument, x86_flags)) {
        strings_add(flags->x86, argument);
    } else if (is_one_of(argument, gcc_only_flags) || g_str_has_prefix(argument, "-fsso-struct") ||
               g_str_has_prefix(argument, "-fabi-version=") ||
               g_str_has_prefix(argument, "-mstructure-size-boundary=")) {
        strings_add(flags->gcc_only, argument);
    } else if (g_str_has_prefix(argument, "-m") && !is_one_of(argument, word_size_flags) &&
               !g_str_has_prefix(argument, "-mtune=")) {
        strings_add(flags->machine, argument);
    } else if (command_word_sets_environment(argument) ||
               (argument[0] == '-' && argument[1] && argument[1] != 'm' &&
                !text_matches(argument, harmless_flags))) {
        strings_add(flags->unknown, argument);
    }
}

/* gcc takes any unambiguous start of a long option. */
static bool takes_next_word(const char *argument)
{
    for (size_t i = 0; strlen(argument) > strlen("--de") && i < G_N_ELEMENTS(long_options); i++)
        if (g_str_has_prefix(long_options[i].name, argument))
            return true;
    return is_one_of(argument, unknown_pairs);
}

bool command_add_flags(Flags *flags, const Strings *arguments, const char *folder, GError **error)
{
    g_autoptr(Strings) given = g_ptr_array_new();
    unsigned opened = 0;
    if (!expand(arguments, folder, 0, &opened, given, error))
        return false;
    g_autoptr(Strings) words = g_ptr_array_new();
    add_in_order(given, words);
    for (guint i = 0; i < words->len; i++) {
        const char *argument = words->pdata[i];
        const char *option = valued_option(argument);
        if (is_one_of(argument, dropped_pairs)) {
            i++;
        } else if (is_one_of(argument, "-std= -x --param=") && i + 1 < words->len) {
            add_plain(flags, intern_take(g_strconcat(argument, words->pdata[++i], NULL)));
        } else if (i + 1 < words->len && takes_next_word(argument)) {
            strings_add(flags->unknown,
                        intern_take(g_strconcat(argument, "\n", words->pdata[++i], NULL)));
        } else if (!option) {
            add_plain(flags, argument);
        } else if (argument[strlen(option)]) {
            const char *value = argument + strlen(option);
            add_valued(flags, option, value + (option[1] == '-' && *value == '='), folder);
        } else if (++i < words->len) {
            add_valued(flags, option, words->pdata[i], folder);
        } else {
            return fail(error, "the compiler flag %s needs a value after it", option);
        }
    }
    return true;
}

const char *command_program(const Strings *arguments, const char *folder)
{
    bool launched = false;
    EACH (const char, word, arguments) {
        const char *name = path_name(word);
        if (is_one_of(name, launchers) || wildcard_matches("*libtool", name))
            launched = true;
        else if (word[0] == '-' ? !launched : !strchr(word, '='))
            return word[0] == '-' ? NULL : name == word ? word : path_from(folder, word);
    }
    return NULL;
}
