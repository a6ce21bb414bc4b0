/* The box at the top of the HTML report: the verdict, and all that decides it. */
#include "base/words.h"
#include "report/coverage.h"
#include "report/headroom.h"
#include "report/html_page.h"
#include "report/listings.h"

#include <inttypes.h>

enum {
    CAUSES_SHOWN = 6
};

static void write_cause(const Page *page, const Cause *cause)
{
    const Group *first = cause->groups->pdata[0];
    g_autoptr(Strings) targets = g_ptr_array_new();
    guint in_first = 0;
    EACH (const Group, group, cause->groups) {
        EACH (const Finding, finding, group->findings)
            if (finding->target)
                strings_add_once(targets, finding->target);
        in_first = group == first ? targets->len : in_first;
    }
    g_ptr_array_remove_range(targets, 0, in_first);
    g_autofree char *others = strings_in_words(targets);
    markup(page->out, "<li><a href=\"#%s\">", cause->anchor);
    if (cause->public_name)
        markup(page->out, "<b>%s</b>: ", cause->public_name);
    markup(page->out, "%s%s%s</a></li>\n", first->headline,
           targets->len ? "; with other figures on " : "", targets->len ? others : "");
}

static void write_causes(const Page *page)
{
    g_autoptr(GPtrArray) serious = g_ptr_array_new();
    EACH (Cause, cause, page->causes)
        if (cause->lead->severity <= SEVERITY_UNCHECKED)
            g_ptr_array_add(serious, cause);
    if (serious->len == 0)
        return;
    bool folds = serious->len > CAUSES_SHOWN + 1;
    g_string_append(page->out, "<ul class=\"reasons\">\n");
    EACH (const Cause, cause, serious) {
        if (folds && cause_index == CAUSES_SHOWN)
            markup(page->out,
                   "</ul><details><summary>%u more causes</summary><ul class=\"reasons\">\n",
                   serious->len - CAUSES_SHOWN);
        write_cause(page, cause);
    }
    g_string_append(page->out, folds ? "</ul></details>\n" : "</ul>\n");
}

static void write_tightest(const Page *page)
{
    g_autoptr(GPtrArray) rows = headroom_rows(page->outcome, NULL);
    EACH (const Pad, pad, rows) {
        if (pad->unknown)
            continue;
        const Model *model = tightest_model(page->outcome->models, NULL, NULL, pad);
        g_autofree char *label = pad_label(pad);
        int64_t free_bytes = pad_free_bytes(pad);
        markup(
            page->out,
            "<p class=\"tightest\">Tightest pad: <a href=\"#%s\"><code>%s</code></a>, <b>%" PRId64
            " byte%s %s %" PRIu64 "</b> on %s",
            html_map_anchor(page, pad, model->configuration), label, ABS(free_bytes),
            plural((uint64_t)ABS(free_bytes)), free_bytes < 0 ? "over its" : "free of",
            pad->pad_bytes, target_heading(model->target));
        if (page->configurations->len > 1)
            markup(page->out, " in configuration %s", model->configuration);
        g_string_append(page->out, "</p>\n");
        return;
    }
}

/* The configurations are named only where they disagree. */
static void write_target(const Page *page, const char *target)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(Strings) verdicts = g_ptr_array_new();
    EACH (Comparison, comparison, page->outcome->comparisons)
        if (comparison->new->target == target) {
            g_ptr_array_add(own, comparison);
            strings_add_once(verdicts, comparison_verdict(comparison));
        }
    bool agree = verdicts->len == 1 && own->len == page->configurations->len;
    EACH (const Comparison, comparison, own)
        if (!agree || comparison_index == 0)
            markup(page->out, "<li class=\"%s\">%s%s%s <b>%s</b></li>\n",
                   change_name(comparison->change), target_heading(target), agree ? "" : ", ",
                   agree ? "" : comparison->new->configuration, comparison_verdict(comparison));
}

static void write_libraries(const Page *page)
{
    g_autoptr(Strings) all = g_ptr_array_new();
    g_autoptr(Strings) broken = g_ptr_array_new();
    EACH (const Comparison, comparison, page->outcome->comparisons)
        for (guint i = 0; comparison->libraries && i < comparison->libraries->len; i++) {
            const Comparison *library = comparison->libraries->pdata[i];
            strings_add_once(all, library_name(library->old));
            if (library->change == CHANGE_BREAKING)
                strings_add_once(broken, library_name(library->old));
        }
    g_autofree char *names = strings_in_words(broken);
    if (all->len > 1 && broken->len > 0)
        markup(page->out, "<p>Breaking in <a href=\"#libraries\">%u of %u libraries</a>: %s</p>\n",
               broken->len, all->len, names);
}

static void write_comparisons(const Page *page)
{
    const Listing *listing = comparison_listing(page->arena, page->outcome);
    markup(page->out, "<ul class=\"chips\">\n<li>%s:</li>\n", listing->title);
    EACH (const char, target, page->targets)
        write_target(page, target);
    g_string_append(page->out, "</ul>\n");
    write_libraries(page);
    bool breaks = false;
    EACH (const Comparison, comparison, page->outcome->comparisons)
        breaks |= comparison->change == CHANGE_BREAKING;
    if (breaks && outcome_verdict(page->outcome) == VERDICT_PASS)
        g_string_append(page->out, "<p>The breaks pass because the SONAME changed, or the contract "
                                   "accepts them.</p>\n");
    if (listing->conclusion)
        markup(page->out, "<p>%s</p>\n", listing->conclusion);
}

void html_verdict(const Page *page, const GPtrArray *groups)
{
    static const char *const words[] = {"\u2713 Pass", "\u2717 Fail", "? Incomplete"};
    Verdict verdict = outcome_verdict(page->outcome);
    g_autofree char *counts = summary_counts(page->outcome, groups);
    g_autofree char *scope = coverage_scope(page->outcome);
    markup(page->out, "<div class=\"verdict %s\">\n<p><strong>%s</strong> %s</p>\n",
           verdict_name(verdict), words[verdict], counts);
    write_causes(page);
    write_tightest(page);
    if (page->outcome->comparisons->len > 0)
        write_comparisons(page);
    markup(page->out, "<p class=\"scope\">Scope: %s</p>\n</div>\n", scope);
}
