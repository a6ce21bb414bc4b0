#include "report/formats.h"

#include "report/text.h"

static void write_text(GString *out, const Outcome *outcome)
{
    text_outcome(&(Terminal){.text = out, .verbose = true}, outcome, true);
}

const Format formats[] = {
    {"text", ".txt .text .log", write_text},
    {"json", ".json", write_json},
    {"markdown", ".md .markdown", write_markdown},
    {"html", ".html .htm", write_html},
    {"sarif", ".sarif", write_sarif},
    {"junit", ".xml", write_junit},
    {"github", "", write_github},
    {"gitlab", "", write_gitlab},
};
const size_t format_count = G_N_ELEMENTS(formats);
