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
    cr_expect_eq(integer_at(seen, "repeated_ids"), 0);
}

Test(browser, open_mpi)
{
    must("abicheck report -c openmpi \"$ROOT/baselines/openmpi/4.1.4\" -o abi.html");
    json_t *seen = browse("abi.html", 1280, "C_CONTEXTID");
    expect_sound(seen);
    expect_has(string_at(seen, "verdict"), "Pass");
    expect_has(string_at(seen, "banner"), "ompi_predefined_communicator_t, 64 bytes free of 512 on "
                                          "aarch64 in configuration enable-debug");
    const char *cells = string_at(seen, "cells");
    cr_expect(g_str_has_prefix(cells, X86_64 " ompi_predefined_communicator_t 512 440"),
              "the worst case first");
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
    expect_has(string_at(seen, "filtered"), "typedef struct ompi_communicator_t");
    expect_lacks(string_at(seen, "filtered"), "\n");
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
    expect_text(string_at(seen, "causes"), "pad-overflow member-moved member-changed");
    expect_text(string_at(seen, "cells"), X86_64 " slot 64 72\n" I686 " slot 64 68\n");
    expect_has(string_at(seen, "text"), "breaking point.x moved");
    expect_has(string_at(seen, "trend"),
               "pad|x86_64|i686\nslot|16 \u2192 -8 lost 24|20 \u2192 -4 lost 24\n");
    expect_has(string_at(seen, "trend"), "1.9|40|44\n1.10rc1|16|20\n1.10|-8|-4");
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

static void expect_shown(const json_t *view, const char *address, const char *filter)
{
    expect_text(string_at(view, "address"), address);
    expect_text(string_at(view, "filter"), filter);
    cr_expect(json_is_true(json_object_get(view, "in_view")), "%s is out of view", address);
}

Test(browser, filter_link_back_and_share)
{
    GString *header = g_string_new(
        "struct inner { int x; };\nstruct item { long n[4];\n#ifdef DEBUG\nlong "
        "trace;\n#endif\n};\n"
        "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\n#define LIMIT 3\n");
    for (int i = 100; i < 300; i++)
        g_string_append_printf(header, "struct s%d { struct inner %s; }; void f%d(struct s%d *);\n",
                               i, i % 2 ? "wanted" : "other", i, i);
    write_file("api.h", header->str);
    write_file("abicheck.yaml", "configurations: {default: {}, debug: {macros: {DEBUG: 1}}}\n");
    must("abicheck report api.h -o abi.html");
    json_t *seen = travel("abi.html", "");
    json_t *filtered = json_object_get(seen, "filtered");
    expect_shown(filtered, "#q=wanted", "wanted");
    cr_expect_eq(integer_at(filtered, "entries"), 100);
    cr_expect_gt(integer_at(filtered, "top"), 2000);
    expect_shown(json_object_get(seen, "followed"), "#type-struct-inner", "");
    expect_has(string_at(json_object_get(seen, "followed"), "open"), "type-struct-inner");
    expect_text(json_dumps(json_object_get(seen, "back"), 0), json_dumps(filtered, 0));
    expect_shown(json_object_get(seen, "again"), "#type-struct-inner", "");
    expect_shown(json_object_get(seen, "map"), "#pad-slot.2epad-default", "");
    expect_text(string_at(json_object_get(seen, "map"), "sum"), "32 of 64, 32 free");
    cr_expect_eq(integer_at(seen, "without_address"), 0);
    cr_expect_eq(integer_at(seen, "unprinted"), 0);

    json_t *search = json_object_get(travel("abi.html", "#q=wanted"), "arrival");
    expect_shown(search, "#q=wanted", "wanted");
    cr_expect_eq(integer_at(search, "entries"), 100);
    expect_shown(json_object_get(travel("abi.html", "#function-f250"), "arrival"), "#function-f250",
                 "");
}
