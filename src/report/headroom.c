#include "report/headroom.h"

#include <string.h>

#include "contract/abis.h"

static double share_free(const Pad *pad)
{
    double share = pad->unknown ? 0 : (double)pad_free_bytes(pad) / (double)MAX(pad->pad_bytes, 1);
    /* An exact size is missed from below as from above. */
    return pad->kind == PAD_EXACT && share > 0 ? -share : share;
}

static bool is_tighter(const Pad *pad, const Pad *than)
{
    return !than || share_free(pad) < share_free(than);
}

/* An asserted size, for one, leaves nothing free and is not short of room. */
static bool is_meant_full(const Pad *pad)
{
    return !pad->unknown && pad_free_bytes(pad) == 0 && !pad_is_low(pad);
}

static int tightest_first(const void *left, const void *right)
{
    const Pad *a = *(const Pad *const *)left;
    const Pad *b = *(const Pad *const *)right;
    if (is_meant_full(a) != is_meant_full(b))
        return is_meant_full(a) - is_meant_full(b);
    return is_tighter(b, a) - is_tighter(a, b);
}

GPtrArray *headroom_rows(const Outcome *outcome, const char *configuration)
{
    GPtrArray *rows = g_ptr_array_new();
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (const Model, model, outcome->models) {
        if (configuration && strcmp(model->configuration, configuration) != 0)
            continue;
        EACH (Pad, pad, model->pads) {
            g_autofree char *key = pad_key(pad);
            guint position = GPOINTER_TO_UINT(g_hash_table_lookup(positions, key));
            if (position == 0) {
                g_ptr_array_add(rows, pad);
                g_hash_table_insert(positions, g_steal_pointer(&key), GUINT_TO_POINTER(rows->len));
            } else if (is_tighter(pad, rows->pdata[position - 1])) {
                rows->pdata[position - 1] = pad;
            }
        }
    }
    g_ptr_array_sort(rows, tightest_first);
    return rows;
}

const Pad *headroom_cell(const Outcome *outcome, const char *configuration, const char *target,
                         const Pad *row)
{
    return tightest_pad(outcome->models, configuration, target, row);
}

const Pad *tightest_pad(const GPtrArray *models, const char *configuration, const char *target,
                        const Pad *row)
{
    const Model *model = tightest_model(models, configuration, target, row);
    return model ? model_find_pad(model, row) : NULL;
}

const Model *tightest_model(const GPtrArray *models, const char *configuration, const char *target,
                            const Pad *row)
{
    const Model *found = NULL;
    const Pad *tightest = NULL;
    EACH (const Model, model, models) {
        if ((target && strcmp(model->target, target) != 0) ||
            (configuration && strcmp(model->configuration, configuration) != 0))
            continue;
        const Pad *pad = model_find_pad(model, row);
        if (pad && is_tighter(pad, tightest)) {
            tightest = pad;
            found = model;
        }
    }
    return found;
}

const char *target_heading(const char *target)
{
    const Abi *abi = abi_of_triple(target);
    if (abi->heading && strcmp(abi->target, target) == 0)
        return abi->heading;
    size_t usual = g_str_has_suffix(target, "-linux-gnu") ? strlen("-linux-gnu") : 0;
    return intern_take(g_strndup(target, strlen(target) - usual));
}
