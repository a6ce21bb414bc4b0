/* The input is a config header, which is rewritten for i686. */
#include "fuzz.h"

#include "contract/contract.h"
#include "clang/retarget.h"

#include <string.h>

/* Without a C library, libclang answers the probes many times sooner. */
static const char contract_text[] = "targets: [i686]\n"
                                    "target_settings: {i686-linux-gnu: {freestanding: true}}\n"
                                    "macros: {PAD: 32, EXTRA: null}\n";

/* It is kept between inputs, for the answers that it caches. */
static Setting *shared_setting(void)
{
    static Contract *contract;
    static Setting *setting;
    if (!setting) {
        g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
        contract = contract_parse(CONTRACT_FILE, contract_text, strlen(contract_text), NULL);
        g_assert(contract);
        setting = setting_new(contract->targets->pdata[0], contract->known_targets.c_library,
                              contract->macros, sources_new(), lexicon_new(), NULL);
        g_assert(setting);
    }
    g_ptr_array_set_size(setting->log, 0);
    return setting;
}

static size_t count_lines(const char *text, size_t length)
{
    size_t lines = 0;
    for (size_t i = 0; i < length; i++)
        lines += text[i] == '\n';
    return lines;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    Setting *setting = shared_setting();
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Source) source = source_from_text("/project/config.h", (Slice){text, size});
    g_autoptr(Overlay) overlay = overlay_new(setting);
    g_autoptr(GError) error = NULL;
    bool changed = false;
    bool done = retarget_source(setting, flags_new(arena), source, overlay, &changed, &error);
    fuzz_expect_result_or_error(done, error);
    const GString *rewritten = overlay_get(overlay, source->path);
    g_assert(changed == (rewritten != NULL));
    g_assert(!rewritten || count_lines(rewritten->str, rewritten->len) == count_lines(text, size));
    return 0;
}
