/* The HTML report as a browser lays it out. */
#include "support/support.h"

#include <string.h>

static void expect_sound(const json_t *seen)
{
    cr_expect_gt(integer_at(seen, "spans"), 0);
    cr_expect_lt(json_number_value(json_object_get(seen, "worst_pixels")), 0.5);
    cr_expect(json_is_false(json_object_get(seen, "sideways")), "the page scrolls sideways");
    cr_expect_eq(integer_at(seen, "scripts"), 1);
    cr_expect_eq(integer_at(seen, "fetched"), 0);
    cr_expect_eq(integer_at(seen, "broken_links"), 0);
}

Test(browser, open_mpi)
{
    must("abicheck report -c openmpi \"$ROOT/baselines/openmpi/4.1.4\" -o abi.html");
    json_t *seen = browse("abi.html", 1280, "C_CONTEXTID");
    expect_sound(seen);
    expect_has(string_at(seen, "verdict"), "Pass");
    const char *cells = string_at(seen, "cells");
    cr_expect(g_str_has_prefix(cells, X86_64 " ompi_predefined_communicator_t"), "tightest first");
    guint compared = 0;
    for (size_t i = 0; i < TARGET_COUNT; i++) {
        if (!strstr(cells, text("%s ", targets[i].triple)))
            continue;
        write_file("pads", openmpi_pads("openmpi-installed.txt", targets[i].short_name, "default",
                                        targets[i].triple));
        for (char **line = g_strsplit(must("cut -d ' ' -f 3,4,6,7 pads"), "\n", -1); *line;
             line++, compared++)
            expect_has(cells, text("%s\n", *line));
    }
    cr_expect_eq(compared, 63);
    expect_text(string_at(seen, "filtered"), "struct ompi_communicator_t");
    cr_expect_gt(integer_at(seen, "unfiltered"), 500);
}

Test(browser, overflow_change_and_history_in_a_narrow_window)
{
    const char *header = "struct item { char tag; long long n[%d]; };\n"
                         "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\n"
                         "struct point { int %s; }; void move(struct point *);\n";
    const char *releases[] = {"1.9", "1.10rc1", "1.10"};
    for (int i = 0; i < 3; i++) {
        write_file("api.h", text(header, 2 + 3 * i, i < 2 ? "x" : "w, x"));
        must("abicheck baseline api.h --release %s -o all/%s", releases[i], releases[i]);
    }
    expect_status(shell("abicheck report all --against all/1.9 -o abi.html"), 1);
    json_t *seen = browse("abi.html", 500, "no+such+name");
    expect_sound(seen);
    expect_has(string_at(seen, "verdict"), "Fail");
    expect_text(string_at(seen, "cells"), X86_64 " slot 64 72\n" I686 " slot 64 68\n");
    expect_has(string_at(seen, "text"), "breaking point.x moved");
    expect_text(json_string_value(json_array_get(json_object_get(seen, "charts"), 0)),
                "1.9: 24 of 64; 1.10rc1: 48 of 64; 1.10: 72 of 64");
    expect_text(string_at(seen, "filtered"), "");
}

Test(browser, markup_in_names_stays_text)
{
    const char *markup = "</title></script><img src=x onerror=console.error(1)>\"'&amp;";
    write_file("name", markup);
    write_file("api.h", "struct item { long n[9]; };\n"
                        "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\n");
    write_file(
        "abicheck.yaml",
        text("waivers:\n- rule: pad-overflow\n  subject: slot\n  reason: |\n    %s\n", markup));
    must("abicheck baseline api.h -o stored");
    must("sed -i 's/\\bitem\\b/<img src=y>/g; s/\"n\"/\"\\\\\"><img src=z>\"/' stored/*.json");
    must("abicheck report stored --release \"$(cat name)\" -o abi.html");
    json_t *seen = browse("abi.html", 1280, "img");
    expect_sound(seen);
    expect_has(string_at(seen, "title"), markup);
    expect_has(string_at(seen, "text"), markup);
    expect_has(string_at(seen, "text"), "\"><img src=z>");
    expect_has(string_at(seen, "filtered"), "<img src=y>");
}
