#include "clang/clamp.h"

#include <string.h>

Spot clamp_spot_of(const Translation *parsed, CXCursor bound)
{
    CXSourceLocation start = libclang.getRangeStart(libclang.getCursorExtent(bound));
    Spot spot = spot_written(parsed->unit, start);
    if (spot_previous(spot) != '[')
        spot = spot_spelled(parsed->unit, start);
    return spot_previous(spot) == '[' ? spot : (Spot){0};
}

/* The offset of the bracket that closes the bound, or 0. */
static size_t closing_bracket(Spot spot)
{
    Lexer lexer = lexer_for_fragment(spot_rest(spot));
    unsigned depth = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token_is(token, ']') && depth-- == 0)
            return (size_t)(token.text.start - spot.text.start);
        depth += token_is(token, '[');
    }
    return 0;
}

static int last_first(const void *left, const void *right)
{
    const Spot *a = left;
    const Spot *b = right;
    if (a->file != b->file)
        return (uintptr_t)a->file < (uintptr_t)b->file ? -1 : 1;
    return (a->offset < b->offset) - (a->offset > b->offset);
}

bool clamp_bounds(const Translation *parsed, GArray *spots, Overlay *overlay)
{
    /* Editing from the end keeps the offsets that are still to come right. */
    g_array_sort(spots, last_first);
    Spot edited = {0};
    GString *text = NULL;
    for (guint i = 0; i < spots->len; i++) {
        Spot spot = g_array_index(spots, Spot, i);
        size_t end = spot.file ? closing_bracket(spot) : 0;
        if (end == 0 || (spot.file == edited.file && end >= edited.offset) ||
            strncmp(spot.text.start + spot.offset, CLAMP_MACRO, strlen(CLAMP_MACRO)) == 0)
            continue;
        if (spot.file != edited.file)
            text = overlay_set(overlay, translation_path(parsed, spot.file), spot.text);
        g_string_insert_c(text, (gssize)end, ')');
        g_string_insert(text, (gssize)spot.offset, CLAMP_MACRO "(");
        edited = spot;
    }
    return text != NULL;
}
