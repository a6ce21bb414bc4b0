/* The input is a source and, after each form feed, one more header: a.h, b.h and so on. A replay
 * reuses what earlier ones have done, so it must give what a replayer with no past gives. */
#include "fuzz.h"

#include "base/paths.h"
#include "headers/declared_names.h"
#include "headers/suspects.h"
#include "preprocess/replay.h"

#include <string.h>

/* Includes can lead anywhere, but only files in here exist, and none of them on the disk. */
#define FOLDER "/abicheck-fuzz/"

enum {
    FILE_COUNT = 5
};

static const char *const names[FILE_COUNT] = {"source.c", "a.h", "b.h", "c.h", "d.h"};

static Slice read_text(void *context, const char *path)
{
    const Slice *texts = context;
    for (size_t i = 0; i < FILE_COUNT && g_str_has_prefix(path, FOLDER); i++)
        if (g_str_equal(path_name(path), names[i]))
            return texts[i];
    return (Slice){0};
}

static bool exists(void *context, const char *path)
{
    return read_text(context, path).start != NULL;
}

/* Yes, no, or that the compiler cannot say. */
static bool answer(void *context G_GNUC_UNUSED, const char *question, int64_t *value)
{
    *value = (int64_t)(strlen(question) % 3);
    return *value < 2;
}

/* Each text has a block of its own, so that ASan sees a read past its end. */
static void split_files(Arena *arena, const char *at, const char *end, Slice texts[FILE_COUNT])
{
    for (size_t i = 0; i < FILE_COUNT && at; i++) {
        const char *feed = memchr(at, '\f', (size_t)(end - at));
        size_t length = (size_t)((feed ? feed : end) - at);
        texts[i] =
            (Slice){arena_own(arena, fuzz_text((const uint8_t *)at, length), g_free), length};
        at = feed ? feed + 1 : NULL;
    }
}

/* With a lexicon of its own, it shares nothing with another. */
typedef struct {
    Arena *arena;
    Lexicon *lexicon;
    Replayer *replayer;
} Compiler;

static Compiler compiler_new(Slice texts[FILE_COUNT])
{
    Arena *arena = arena_new();
    Strings *operators = arena_list(arena);
    strings_add(operators, "__has_builtin");
    strings_add(operators, "__has_attribute");
    GHashTable *virtual_names = arena_table(arena, g_str_hash, g_str_equal);
    for (size_t i = 0; i < FILE_COUNT; i++)
        g_hash_table_add(virtual_names, (void *)names[i]);
    ReplayHost host = {"#define __GNUC__ 12\n#define __SIZEOF_LONG__ 8\n",
                       operators,
                       {exists, virtual_names, texts},
                       read_text,
                       answer};
    Lexicon *lexicon = lexicon_new();
    return (Compiler){arena, lexicon, replayer_new(arena, lexicon, &host)};
}

static void compiler_clear(const Compiler *compiler)
{
    arena_free(compiler->arena);
    lexicon_free(compiler->lexicon);
}

static void judge(Marks *marks, const Declaration *declaration, bool is_cxx)
{
    Words declared = declared_names(declaration);
    for (uint32_t i = 0; i < declared.count; i++)
        marks_add(marks, declared.items[i], declared.items[i] / 2 % (2 * MARK_NAMED));
    g_free(declared.items);
    g_free(redeclared_names(declaration).items);
    if (declaration_has(declaration, WORD_TYPEDEF))
        marks_follow_typedef(marks, declaration);
    suspicion_of(marks, declaration, is_cxx);
}

/* The replay's own marks, such as <packing 7>, hold numbers that differ between lexicons. */
static guint hash_of(const Lexicon *lexicon, Word word)
{
    const char *spelling = lexicon_spelling(lexicon, word).start;
    return g_str_hash(spelling[0] == '<' ? "<" : spelling);
}

/* Returns a digest of the unit's tokens, or 0 past a limit. */
static guint run(const Compiler *compiler, bool is_cxx)
{
    static const SearchFolder folders[] = {{SEARCH_USER, FOLDER "user", NULL},
                                           {SEARCH_SYSTEM, FOLDER "system", NULL}};
    const ReplayCommand *command =
        replay_command_new(compiler->replayer, folders + is_cxx, G_N_ELEMENTS(folders) - is_cxx,
                           is_cxx ? "#define __cplusplus 201703L\n#define N 2\n" : "#define N 1\n");
    g_autoptr(GError) error = NULL;
    const Trace *trace =
        replay(compiler->replayer, command, FOLDER "source.c", NULL, compiler->arena, &error);
    fuzz_expect_result_or_error(trace != NULL, error);
    if (!trace)
        return 0;
    g_autoptr(GByteArray) by_word = g_byte_array_new();
    Marks marks = {compiler->lexicon, by_word};
    guint digest = trace->file_count * 2 + trace->has_gap;
    for (const Visit *visit = trace->visits; visit < trace->visits + trace->visit_count; visit++)
        for (uint32_t i = 0; i < visit->stretch->occurrence_count; i++) {
            const Declaration *declaration = visit->stretch->occurrences[i].declaration;
            judge(&marks, declaration, is_cxx);
            for (const Word *at = declaration->words; at < declaration->words + declaration->count;
                 at++)
                digest = digest * 31 + hash_of(compiler->lexicon, *at);
        }
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Arena) arena = arena_new();
    Slice texts[FILE_COUNT] = {0};
    split_files(arena, (const char *)data, (const char *)data + size, texts);
    Compiler used = compiler_new(texts);
    Compiler fresh = compiler_new(texts);
    /* Reaching a limit is slow enough once. */
    if (run(&used, false) != 0) {
        guint reused = run(&used, true);
        guint expected = reused == 0 ? 0 : run(&fresh, true);
        g_assert(expected == 0 || reused == expected);
    }
    compiler_clear(&used);
    compiler_clear(&fresh);
    return 0;
}
