#include "contract/abis.h"

#include "base/shipped.h"
#include "base/words.h"
#include "contract/yaml.h"

#include <string.h>

static uint32_t number_at(const Node *map, const char *key, uint32_t otherwise)
{
    int64_t value = 0;
    return node_integer(node_get(map, key), &value) ? (uint32_t)value : otherwise;
}

/* The position of the key's value among `names`; 0 when it is absent. */
static unsigned choice_at(const Node *map, const char *key, const char *const *names, size_t count)
{
    for (unsigned i = 0; i < count; i++)
        if (g_strcmp0(names[i], node_text(map, key)) == 0)
            return i;
    return 0;
}

static Abi *read_abi(Arena *arena, const Node *node)
{
    static const char *const families[] = {"other",       "x86_64",  "i386",  "aarch64", "arm",
                                           "power-elfv2", "riscv64", "s390x", "mips-o32"};
    static const char *const systems[] = {"glibc", "musl", "macos", "windows", "freebsd"};
    Abi *abi = ARENA_NEW(arena, Abi);
    *abi = (Abi){
        .target = node_text(node, "target"),
        .multiarch = node_text(node, "multiarch"),
        .heading = node_text(node, "heading"),
        .symbol_prefix = node_text(node, "symbol_prefix"),
        .triples = arena_list(arena),
        .family = choice_at(node, "family", families, G_N_ELEMENTS(families)),
        .system = choice_at(node, "system", systems, G_N_ELEMENTS(systems)),
        .by_clang = node_flag(node, "by_clang"),
        .microsoft_cxx = node_flag(node, "microsoft_cxx"),
        .elf_machine = number_at(node, "elf_machine", 0),
        .elf_flag = number_at(node, "elf_flag", 0),
        .pointer_bytes = number_at(node, "pointer_bytes", 0),
        .big_endian = node_flag(node, "big_endian"),
        .soft_float = node_flag(node, "soft_float"),
        .scalar_align_bytes = number_at(node, "scalar_align_bytes", 16),
        .vector_align_bytes = number_at(node, "vector_align_bytes", 1 << 16),
        .unnamed_bitfield_align_bytes = number_at(node, "unnamed_bitfield_align_bytes", 1),
        .long_double_is_not_quad = node_flag(node, "long_double_is_not_quad"),
        .clang_overaligns_int128 = node_flag(node, "clang_overaligns_int128"),
    };
    node_strings(node, "triples", abi->triples);
    return abi;
}

/* The last entry has only the defaults. */
static const GPtrArray *all_abis(void)
{
    static Arena *arena;
    static GPtrArray *abis;
    if (g_once_init_enter(&abis)) {
        arena = arena_new();
        const char *text = shipped_text("targets.yaml");
        GPtrArray *read = arena_list(arena);
        const Node *root = yaml_read(arena, "targets.yaml", text, strlen(text), NULL);
        EACH (const Node, node, node_children(node_get(root, "abis")))
            g_ptr_array_add(read, read_abi(arena, node));
        g_ptr_array_add(read, read_abi(arena, NULL));
        g_once_init_leave(&abis, read);
    }
    return abis;
}

const Abi *abi_of_triple(const char *triple)
{
    const GPtrArray *abis = all_abis();
    EACH (const Abi, abi, abis)
        EACH (const char, pattern, abi->triples)
            if (wildcard_matches(pattern, triple))
                return abi;
    return abis->pdata[abis->len - 1];
}

const Abi *abi_of_elf(uint32_t machine, uint32_t flags, uint32_t pointer_bytes, bool big_endian)
{
    const GPtrArray *abis = all_abis();
    EACH (const Abi, abi, abis)
        if (abi->target && abi->elf_machine == machine &&
            (flags & abi->elf_flag) == abi->elf_flag && abi->pointer_bytes == pointer_bytes &&
            abi->big_endian == big_endian)
            return abi;
    return abis->pdata[abis->len - 1];
}
