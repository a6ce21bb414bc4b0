#include "preprocess/lexicon.h"

#include "base/arena.h"
#include "base/lock.h"

#include <libdeflate.h>
#include <string.h>

enum {
    PAGE_WORDS = 1 << 16,
    PAGES = 1 << 16
};

typedef struct {
    Slice bytes;
    unsigned hash;
    uint32_t number;
    void *_Atomic note;
} Shared;

struct Lexicon {
    pthread_mutex_t lock;
    Arena *arena;
    GHashTable *words;  /* a spelling (Slice) -> its Word */
    GHashTable *shared; /* Shared, each followed by its bytes */
    uint32_t counts[2]; /* of the identifiers, and of the other words */
    /* A page never moves, so a spelling can be read without the lock. */
    Slice *pages[PAGES];
};

static unsigned shared_hash(const void *shared)
{
    return ((const Shared *)shared)->hash;
}

static Word add_word(Lexicon *lexicon, Slice spelling, bool is_name)
{
    Word word = 2 * lexicon->counts[!is_name]++ + !is_name;
    Slice **page = &lexicon->pages[word / PAGE_WORDS];
    if (!*page)
        *page = arena_alloc(lexicon->arena, PAGE_WORDS * sizeof(Slice));
    Slice *kept = &(*page)[word % PAGE_WORDS];
    *kept = (Slice){
        memcpy(arena_alloc(lexicon->arena, spelling.length + 1), spelling.start, spelling.length),
        spelling.length};
    g_hash_table_insert(lexicon->words, kept, GUINT_TO_POINTER(word));
    return word;
}

Lexicon *lexicon_new(void)
{
#define SPELLING(name, spelling, class) spelling,
    static const char *const names[] = {FIXED_NAMES(SPELLING)};
    static const char *const signs[] = {FIXED_SIGNS(SPELLING)};
#undef SPELLING
    static const struct {
        Slice spelling;
        Word word;
    } digraphs[] = {{{"<:", 2}, WORD_OPEN_SQUARE},
                    {{":>", 2}, WORD_CLOSE_SQUARE},
                    {{"<%", 2}, WORD_OPEN_BRACE},
                    {{"%>", 2}, WORD_CLOSE_BRACE}};
    Lexicon *lexicon = g_new0(Lexicon, 1);
    pthread_mutex_init(&lexicon->lock, NULL);
    lexicon->arena = arena_new();
    lexicon->words = arena_table(lexicon->arena, slice_hash, slice_equal);
    lexicon->shared = arena_table(lexicon->arena, shared_hash, slice_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add_word(lexicon, (Slice){names[i], strlen(names[i])}, true);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        add_word(lexicon, (Slice){signs[i], strlen(signs[i])}, false);
    for (size_t i = 0; i < G_N_ELEMENTS(digraphs); i++)
        g_hash_table_insert(lexicon->words, (void *)&digraphs[i].spelling,
                            GUINT_TO_POINTER(digraphs[i].word));
    return lexicon;
}

void lexicon_free(Lexicon *lexicon)
{
    pthread_mutex_destroy(&lexicon->lock);
    arena_free(lexicon->arena);
    g_free(lexicon);
}

/* A literal may start with a prefix, but it ends with its quote. */
static bool spells_name(Slice spelling)
{
    if (spelling.length == 0 || spelling.start[spelling.length - 1] == '"' ||
        spelling.start[spelling.length - 1] == '\'')
        return false;
    char first = spelling.start[0];
    return g_ascii_isalpha(first) || first == '_' || first == '$' || (unsigned char)first >= 0x80;
}

void lexicon_words(Lexicon *lexicon, const Slice *spellings, size_t count, Word *out)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lexicon->lock);
    for (size_t i = 0; i < count; i++) {
        void *known = NULL;
        out[i] = g_hash_table_lookup_extended(lexicon->words, &spellings[i], NULL, &known)
                     ? GPOINTER_TO_UINT(known)
                     : add_word(lexicon, spellings[i], spells_name(spellings[i]));
    }
}

Word lexicon_word(Lexicon *lexicon, Slice spelling)
{
    Word word = 0;
    lexicon_words(lexicon, &spelling, 1, &word);
    return word;
}

Word lexicon_word_of(Lexicon *lexicon, const char *spelling)
{
    return lexicon_word(lexicon, (Slice){spelling, strlen(spelling)});
}

Slice lexicon_spelling(const Lexicon *lexicon, Word word)
{
    return lexicon->pages[word / PAGE_WORDS][word % PAGE_WORDS];
}

uint32_t lexicon_name_count(Lexicon *lexicon)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lexicon->lock);
    return lexicon->counts[0];
}

const void *lexicon_share(Lexicon *lexicon, const void *bytes, size_t length)
{
    Shared wanted = {{bytes, length}, .hash = libdeflate_crc32(0, bytes, length)};
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lexicon->lock);
    Shared *shared = g_hash_table_lookup(lexicon->shared, &wanted);
    if (!shared) {
        shared = arena_alloc(lexicon->arena, sizeof *shared + length + 1);
        shared->bytes = (Slice){memcpy(shared + 1, bytes, length), length};
        shared->hash = wanted.hash;
        shared->number = g_hash_table_size(lexicon->shared);
        g_hash_table_add(lexicon->shared, shared);
    }
    return shared + 1;
}

uint32_t shared_number(const void *shared)
{
    return ((const Shared *)shared - 1)->number;
}

void *_Atomic *shared_note(const void *shared)
{
    return &((Shared *)shared - 1)->note;
}

void *lexicon_own(Lexicon *lexicon, void *memory)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lexicon->lock);
    return arena_own(lexicon->arena, memory, g_free);
}
