#include "report/annotations.h"

#include "base/paths.h"

#include <inttypes.h>

void append_details(GString *text, const Finding *finding)
{
    if (finding->waiver)
        g_string_append_printf(text, "\nwaived: %s", finding->waiver);
    for (guint i = 0; finding->details && i < finding->details->len; i++) {
        const Detail *detail = finding->details->pdata[i];
        g_autofree char *line = g_strdelimit(g_strdup(detail->text), "\n", ' ');
        g_string_append_printf(text, "\n%s: %s", detail->label, line);
    }
}

static const char *full_text(Arena *arena, const Outcome *outcome, const Group *group)
{
    g_autoptr(GString) text = g_string_new(group->headline);
    EACH (const Model, model, outcome->models) {
        const Pad *pad = group->lead->pad && model->configuration == group->lead->configuration
                             ? model_find_pad(model, group->lead->pad)
                             : NULL;
        if (pad && !pad->unknown)
            g_string_append_printf(
                text, "\n%s: payload %" PRIu64 ", pad %" PRIu64 ", free %" PRId64, model->target,
                pad->payload_bytes, pad->pad_bytes, pad_free_bytes(pad));
    }
    append_details(text, group->lead);
    return arena_string(arena, text->str);
}

const char *in_repository(const Outcome *outcome, const char *path)
{
    const char *below =
        path && outcome->repository ? path_below(path_real(path), outcome->repository) : NULL;
    return below && *below && path_is_file(path) ? below : NULL;
}

/* The contract, or else the first file read that a review can show; NULL for none. */
static const char *input_path(const Outcome *outcome)
{
    const char *found = in_repository(outcome, outcome->contract_file);
    EACH (const char, path, outcome->files_read)
        if (!found)
            found =
                outcome->repository ? in_repository(outcome, path) : outcome_path(outcome, path);
    return found;
}

/* Every consumer wants a file. A finding with none in the repository is shown on the input. */
static void place_annotation(Annotation *annotation, const Outcome *outcome, const char *input)
{
    Place place = annotation->finding->place;
    const char *shown = place.file ? outcome_path(outcome, place.file) : NULL;
    const char *own = outcome->repository ? in_repository(outcome, place.file) : shown;
    annotation->line = own ? MAX(place.line, 1) : 1;
    annotation->path = own ? own : input ? input : shown ? shown : "abicheck.yaml";
}

GPtrArray *annotations_of(Arena *arena, const Outcome *outcome)
{
    GPtrArray *annotations = arena_list(arena);
    GHashTable *counts = arena_table(arena, g_str_hash, g_str_equal);
    const char *input = input_path(outcome);
    const GPtrArray *groups = group_findings(arena, outcome);
    EACH (const Group, group, groups) {
        const Finding *lead = group->lead;
        if (lead->severity == SEVERITY_NOTE && !lead->waiver)
            continue;
        const char *identity =
            arena_printf(arena, "%s\n%s\n%s", rules[lead->rule].name, lead->subject,
                         lead->pad && lead->pad->member ? lead->pad->member : "");
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, identity)) + 1;
        g_hash_table_insert(counts, (void *)identity, GUINT_TO_POINTER(count));
        char *digest = g_compute_checksum_for_string(
            G_CHECKSUM_SHA256, arena_printf(arena, "%s\n%u", identity, count), -1);
        Annotation annotation = {lead, .text = full_text(arena, outcome, group),
                                 .fingerprint = arena_own(arena, digest, g_free)};
        place_annotation(&annotation, outcome, input);
        g_ptr_array_add(annotations, arena_copy(arena, &annotation, sizeof annotation));
    }
    return annotations;
}
