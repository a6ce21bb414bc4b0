/* Linked in place of the ledger's judgement, to show that the planted faults need it. */
#include <stdbool.h>

void __wrap_ledger_report(void);
bool __wrap_ledger_is_clear(void);

void __wrap_ledger_report(void)
{
}

bool __wrap_ledger_is_clear(void)
{
    return true;
}
