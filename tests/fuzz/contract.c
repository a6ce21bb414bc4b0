/* The input is an abicheck.yaml. */
#include "fuzz.h"

#include "contract/contract.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Contract) contract = contract_parse(CONTRACT_FILE, text, size, &error);
    fuzz_expect_result_or_error(contract != NULL, error);
    g_assert(!contract || contract->configurations->len > 0);
    return 0;
}
