#include "headers/host_facts.h"

#include "base/paths.h"
#include "base/words.h"
#include "contract/abis.h"
#include "headers/terms.h"
#include "clang/fact_names.h"

#include <string.h>

typedef struct {
    const Source *source;
    const Directive *line;
    const char *value; /* empty for undefined */
} Suspect;

static bool is_used(const GPtrArray *sources, const Suspect *suspect, const char *name)
{
    const char *past = suspect->line->line.start + suspect->line->line.length;
    EACH (const Source, source, sources)
        if (source == suspect->source ? strstr(past, name) != NULL
                                      : slice_holds(source->text, name))
            return true;
    return false;
}

static GArray *find_suspects(const Unit *unit, const Strings *settled)
{
    const Abi *host = abi_of_triple(ABICHECK_HOST);
    GArray *suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    g_autoptr(GPtrArray) sources = unit_own_sources(unit);
    EACH (const Source, source, sources) {
        if (!source_is_generated(source))
            continue;
        for (size_t i = 0; i < source->directive_count; i++) {
            const Directive *line = &source->directives[i];
            Suspect suspect = {source, line,
                               fact_suspect_value(host, unit->setting->target, source, line)};
            g_autofree char *name =
                suspect.value ? g_strndup(line->name.start, line->name.length) : NULL;
            /* Under a test, the header has chosen it for the target. */
            if (name && line->depth <= (source->guard.length > 0) &&
                !g_hash_table_contains(unit->setting->macros, name) &&
                !(settled && wildcard_matches_any(settled, name)) &&
                is_used(sources, &suspect, name))
                g_array_append_val(suspects, suspect);
        }
    }
    return suspects;
}

static char *figures_of(const PadSite *site)
{
    GString *text = g_string_new(site->wrapper);
    g_autoptr(GArray) members =
        libclang.Cursor_isNull(site->record) ? NULL : cursor_children(site->record);
    for (guint i = 0; members && i < members->len; i++)
        g_string_append_printf(
            text, " %lld",
            libclang.Type_getSizeOf(libclang.getCursorType(g_array_index(members, CXCursor, i))));
    for (guint i = 0; site->terms && i < site->terms->len; i++)
        g_string_append_printf(text, " %" G_GUINT64_FORMAT,
                               g_array_index(site->terms, Term, i).bytes);
    return g_string_free(text, FALSE);
}

/* The figures of each site, with `count` suspects changed. */
static Strings *figures_with(const Unit *unit, const Suspect *suspects, guint count,
                             FileFilter *wanted)
{
    g_autoptr(Overlay) overlay = overlay_copy(unit->overlay);
    for (const Suspect *suspect = suspects; suspect < suspects + count; suspect++) {
        const Source *source = suspect->source;
        GString *text = overlay_get(overlay, source->path);
        text = text ? text : overlay_set(overlay, source->path, source->text);
        g_autofree char *before =
            g_strdup_printf("%.*s\n", (int)suspect->line->line.length, suspect->line->line.start);
        g_autofree char *after = g_strdup_printf(
            "#%s %.*s %s\n", *suspect->value ? "define" : "undef", (int)suspect->line->name.length,
            suspect->line->name.start, suspect->value);
        g_string_append_c(text, '\n');
        g_string_replace(text, before, after, 1);
    }
    g_autofree char *main_text = unit_main_text(unit, "");
    g_autoptr(Translation) parsed = translation_new(unit->setting, unit->flags, unit->arguments,
                                                    main_text, overlay, unit->options, NULL);
    Strings *figures = g_ptr_array_new();
    const GPtrArray *sites = parsed ? pad_sites_find(parsed, wanted) : NULL;
    for (guint i = 0; sites && i < sites->len; i++)
        strings_add(figures, intern_take(figures_of(sites->pdata[i])));
    return figures;
}

static bool is_among(const PadSite *site, const Strings *figures)
{
    g_autofree char *own = figures_of(site);
    return strings_have(figures, own);
}

void doubt_host_facts(const Unit *unit, const GPtrArray *sites, const Strings *settled,
                      FileFilter *wanted)
{
    if (target_is_host(unit->setting->target) || sites->len == 0)
        return;
    g_autoptr(GArray) suspects = find_suspects(unit, settled);
    if (suspects->len == 0)
        return;
    const Suspect *all = &g_array_index(suspects, Suspect, 0);
    g_autoptr(Strings) figures = figures_with(unit, all, suspects->len, wanted);
    g_autoptr(GPtrArray) moved = g_ptr_array_new();
    EACH (PadSite, site, sites)
        if (!is_among(site, figures))
            g_ptr_array_add(moved, site);
    /* The first suspect that changes a site is the one to name. */
    for (guint count = 1; count <= suspects->len && moved->len > 0; count++) {
        g_autoptr(Strings) partly = count < suspects->len ? figures_with(unit, all, count, wanted)
                                                          : g_ptr_array_ref(figures);
        Slice name = all[count - 1].line->name;
        for (guint i = moved->len; i-- > 0;) {
            PadSite *site = moved->pdata[i];
            if (is_among(site, partly))
                continue;
            site->doubt = intern_take(g_strdup_printf(
                "it depends on %.*s, which %s seems to take from the host; give its value for this "
                "target under target_settings in the contract",
                (int)name.length, name.start, path_name(all[count - 1].source->path)));
            g_ptr_array_remove_index(moved, i);
        }
    }
}
