/* Damaged copies of a library. */
#include "support/support.h"

#include <elf.h>
#include <string.h>

typedef struct {
    size_t start, bytes;
} Range;

/* Most of a file is code and location lists, which abicheck never reads. */
static GArray *ranges_that_are_read(const char *file, size_t size)
{
    const Elf64_Ehdr *header = (const void *)file;
    const Elf64_Shdr *sections = (const void *)(file + header->e_shoff);
    const char *names = file + sections[header->e_shstrndx].sh_offset;
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    Range fixed[] = {
        {0, size}, {0, sizeof *header}, {header->e_shoff, header->e_shnum * sizeof *sections}};
    g_array_append_vals(ranges, fixed, G_N_ELEMENTS(fixed));
    for (unsigned i = 0; i < header->e_shnum; i++) {
        const char *name = names + sections[i].sh_name;
        Range range = {sections[i].sh_offset, sections[i].sh_size};
        int weight =
            strcmp(name, ".debug_info") == 0
                ? 8
                : g_regex_match_simple("^\\.(dyn|gnu.ver|debug_(abbrev|str|line))", name, 0, 0);
        while (weight-- > 0)
            g_array_append_val(ranges, range);
    }
    return ranges;
}

/* Cuts the file short, fills a run of it, or changes scattered bytes. Returns the new size. */
static size_t damage(char *file, size_t size, const GArray *ranges, GRand *random)
{
    Range range = g_array_index(ranges, Range, g_rand_int(random) % ranges->len);
    size_t at = range.start + g_rand_int(random) % range.bytes;
    guint32 kind = g_rand_int(random) % 16;
    size_t count = 1U << g_rand_int(random) % 7;
    if (kind == 0)
        return at;
    if (kind < 5)
        memset(file + at, kind % 2 ? 0xFF : 0, MIN(count, size - at));
    for (; kind >= 5 && count > 0; count--) {
        at = range.start + g_rand_int(random) % range.bytes;
        file[at] = (char)(file[at] ^ g_rand_int_range(random, 1, 256));
    }
    return size;
}

void expect_damage_is_survived(const char *library, unsigned copies)
{
    char *whole = NULL;
    size_t size = 0;
    expect_status(diff("%s %s", library, library), 0);
    cr_assert(g_file_get_contents(library, &whole, &size, NULL));
    const GArray *ranges = ranges_that_are_read(whole, size);
    unsigned statuses[3] = {0};
    for (unsigned seed = 0; seed < copies; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *copy = g_memdup2(whole, size);
        size_t length = damage(copy, size, ranges, random);
        cr_assert(g_file_set_contents("copy.so", copy, (gssize)length, NULL));
        const char *commands[] = {text("diff %s", library), "check", "show '*'"};
        for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
            Run run =
                shell("timeout 60 abicheck %s copy.so >/dev/null # seed %u", commands[i], seed);
            cr_assert_leq(run.status, 2, "`%s` exited %d\n%s", run.command, run.status, run.err);
            cr_expect(length == size || run.status == 2, "`%s` took a cut file", run.command);
            statuses[run.status] += i == 0;
        }
    }
    cr_expect_gt(statuses[2], copies / 10, "the damage seldom reaches what is read");
    cr_log_info("diff passed %u copies, failed %u and refused %u", statuses[0], statuses[1],
                statuses[2]);
}
