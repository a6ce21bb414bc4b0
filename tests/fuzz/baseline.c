/* The input is a baseline, or a JSON array of an old and a new one. */
#include "fuzz.h"

#include "base/json.h"
#include "baseline/reader.h"
#include "baseline/writer.h"
#include "diff/diff.h"
#include "pads/rules.h"

#include <string.h>

static Model *parse(const char *text, size_t length)
{
    g_autoptr(GError) error = NULL;
    Model *model = baseline_parse("fuzz.json", text, length, &error);
    fuzz_expect_result_or_error(model != NULL, error);
    return model;
}

static Model *parse_item(const json_t *pair, size_t index)
{
    g_autofree char *text = json_dumps(json_array_get(pair, index), JSON_COMPACT);
    return text ? parse(text, strlen(text)) : NULL;
}

static void compare(const Model *old, Model *new)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    g_autoptr(Findings) faults = findings_new();
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Ledger) ledger = ledger_new();
    g_autoptr(GString) text = g_string_new("");
    g_ptr_array_add(models, new);
    check_pads(models, &(PadPolicy){none, 0}, faults);
    diff_models(&(Comparison){.old = old, .new = new}, none, faults->items,
                &(DiffPolicy){.conventions = &(Conventions){0}}, ledger, findings);
    baseline_write(new, text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(json_t) pair = *text == '[' ? json_loadb(text, size, 0, NULL) : NULL;
    g_autoptr(Model) old = pair ? parse_item(pair, 0) : parse(text, size);
    g_autoptr(Model) new = !old ? NULL : pair ? parse_item(pair, 1) : parse(text, size);
    if (new) {
        compare(old, new);
        compare(new, old);
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    return fuzz_mutate_json(data, size, max_size, seed);
}
