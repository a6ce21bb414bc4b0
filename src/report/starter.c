#include "report/starter.h"

#include "base/paths.h"
#include "report/group.h"
#include "report/headroom.h"
#include "report/markup.h"

#include <inttypes.h>

/* A pad that some target lacks would fail the first run if it were required. */
static bool is_everywhere(const Outcome *outcome, const Pad *pad)
{
    EACH (const Model, model, outcome->models)
        if (!model->partial && !model_find_pad(model, pad))
            return false;
    return true;
}

static void append_pads(GString *out, const Outcome *outcome, const Starter *starter)
{
    g_autoptr(GPtrArray) rows = headroom_rows(outcome, NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_string_append(out,
                    "\n# Pads are found without this list. Naming one makes it an error when it "
                    "disappears.\n");
    EACH (const Pad, pad, rows) {
        if (!is_everywhere(outcome, pad) || pad->unknown ||
            !g_hash_table_add(listed, (void *)pad->wrapper))
            continue;
        g_string_append(out,
                        g_hash_table_size(listed) > 1 ? "  - wrapper: " : "pads:\n  - wrapper: ");
        yaml_append_scalar(out, pad->wrapper);
        g_string_append_printf(out, " # %" PRId64 " of %" PRIu64 " bytes free", pad_free_bytes(pad),
                               pad->pad_bytes);
        const char *header =
            pad->place.file ? path_below_any(pad->place.file, starter->bases) : NULL;
        if (header) {
            g_string_append(out, "\n    header: ");
            yaml_append_scalar(out, header);
        }
        g_string_append_c(out, '\n');
    }
    g_string_append(out, g_hash_table_size(listed) ? "" : "# pads:\n");
    EACH (const Pad, pad, rows)
        if (g_hash_table_add(listed, (void *)pad->wrapper)) {
            yaml_append_scalar(g_string_append(out, "#   - wrapper: "), pad->wrapper);
            g_string_append(out, pad->unknown ? " # it could not be measured\n"
                                              : " # only some of the targets have it\n");
        }
    g_string_append(
        out, "#   - {type: my_state, bytes: 256}         # must fit 256 bytes\n"
             "#   - {type: my_state, fits: my_storage}   # must fit in size and alignment\n");
}

static void append_patterns(GString *out, const char *key, const Strings *patterns)
{
    g_string_append_printf(out, "%s:\n", key);
    EACH (const char, pattern, patterns) {
        yaml_append_scalar(g_string_append(out, "  - "), pattern);
        g_string_append_c(out, '\n');
    }
}

/* With the key, a target whose values are all settled is no longer configured. So it is left as a
 * comment unless that has been seen to lose nothing. */
static void append_same_values(GString *out, const Starter *starter)
{
    if (!starter->same_values)
        return;
    g_string_append(out,
                    "\n# The generated values under the pads that are the same on every target."
                    "\n# While the pads rest on no others, the tree is configured for no "
                    "further target.\n");
    g_autoptr(Strings) values = g_ptr_array_copy((Strings *)starter->same_values, NULL, NULL);
    strings_add_all(values, starter->assumed_values);
    g_string_append(out, starter->needs_configure ? "# same_on_every_target: "
                                                  : "same_on_every_target: ");
    yaml_append_list(out, values);
    g_string_append_c(out, '\n');
}

void starter_contract(GString *out, const Outcome *outcome, const Starter *starter)
{
    const Strings *flags = starter->flags;
    g_string_append(out, "# What `abicheck check` holds this project to. Every key is optional.\n"
                         "format: 1\nname: ");
    yaml_append_scalar(out, path_name(starter->folder));
    g_string_append(out,
                    "\n\n# Also known: x32, aarch64, armhf, ppc64le, s390x, riscv64, mipsel.\n");
    g_autoptr(Strings) targets = outcome_targets(outcome);
    yaml_append_list(g_string_append(out, "targets: "), targets);
    if (flags->len > 0)
        yaml_append_list(g_string_append(out, "\n\nflags: "), flags);
    g_string_append(
        out, "\n\n# Each configuration is checked on each target, with no need to configure it.\n"
             "# configurations:\n"
             "#   default:\n"
             "#   debug:\n"
             "#     macros: {ENABLE_DEBUG: 1}\n"
             "\n# Fail when a pad has less room than this.\n"
             "# min_free_bytes: 16\n"
             "\n# Leave out files that are not part of the product, such as bundled projects.\n");
    if (starter->exclude->len > 0)
        append_patterns(out, "exclude", starter->exclude);
    else
        g_string_append(out, "# exclude: [third_party]\n");
    if (starter->public->len > 0) {
        g_string_append_printf(out,
                               "\n# The headers that clients include. Without this key, as when it "
                               "was written,\n# %s.\n",
                               starter->public_choice);
        append_patterns(out, "public", starter->public);
    }
    append_same_values(out, starter);
    append_pads(out, outcome, starter);
}
