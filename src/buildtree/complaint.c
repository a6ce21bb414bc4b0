#include "buildtree/complaint.h"

#include "base/slice.h"

#include <string.h>

/* Ninja and Meson report on standard output. Ninja repeats the command below its heading. */
static const char *start_of_complaint(const Output *output)
{
    const char *ninja = strstr(output->out, "FAILED: ");
    for (int line = 0; ninja && line < 2 && strchr(ninja, '\n'); line++)
        ninja = strchr(ninja, '\n') + 1;
    const char *meson = strstr(output->out, "ERROR: ");
    const char *found = ninja ? ninja : !*output->err ? meson : NULL;
    found = found ? found : strstr(output->err, "CMake Error");
    return found ? found : output->err;
}

const char *build_complaint(const Output *output)
{
    enum {
        MOST_LINES = 6,
        LONGEST_LINE = 300
    };
    const char *start = start_of_complaint(output);
    g_auto(GStrv) lines = g_strsplit(start, "\n", -1);
    g_autoptr(Strings) kept = g_ptr_array_new();
    /* After the first, each level of a recursive make only repeats that something has failed. */
    bool has_given_up = false;
    for (char **line = lines; *line; line++) {
        bool gives_up = text_matches(*line, "^g?make\\S*: (\\*\\*\\* \\[|Target .* not remade)");
        if (*g_strstrip(*line) && !strings_have(kept, *line) && !(gives_up && has_given_up))
            strings_add(kept, intern_take(g_strndup(*line, LONGEST_LINE)));
        has_given_up |= gives_up;
    }
    /* With no heading to go by, the last lines say most. */
    if (kept->len > MOST_LINES)
        g_ptr_array_remove_range(
            kept, start == output->err && !g_str_has_prefix(start, "CMake Error") ? 0 : MOST_LINES,
            kept->len - MOST_LINES);
    return kept->len ? intern_take(strings_join(kept, "\n  ")) : "it fails without a message";
}
