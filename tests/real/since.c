/* --since on Open MPI's source. */
#include "support/support.h"

#include <string.h>

#define OPTIONS "-c openmpi --configuration default"

/* Each step must have the figures of a run on its commit, checked out. */
static void expect_as_checked_out(const char *tree, Run traced, const char *commit)
{
    must("git -C %s checkout -q %s", tree, commit);
    Run run = check(OPTIONS " %s", tree);
    const char *id = must("git -C %1$s rev-parse HEAD && git -C %1$s checkout -q main", tree);
    unsigned steps = 0;
    size_t i = 0;
    json_t *step = NULL;
    json_array_foreach (json_object_get(parse_json(traced), "commits"), i, step) {
        if (g_strcmp0(string_at(step, "commit"), id) != 0)
            continue;
        json_t *pad =
            find_pad(run, "default", string_at(step, "target"), string_at(step, "wrapper"));
        cr_expect_eq(integer_at(step, "payload_bytes"), integer_at(pad, "payload_bytes"));
        cr_expect_eq(integer_at(step, "pad_bytes"), integer_at(pad, "pad_bytes"));
        steps++;
    }
    cr_expect_geq(steps, 2, "%s has no steps", commit);
}

Test(since, openmpi)
{
    const char *tree = g_shell_quote(must("cd \"$ROOT\" && scripts/openmpi-history"));
    Run run = check(OPTIONS " %s --since v4.1.0", tree);
    expect_has(run.out, "\"within\": \"obj_owner\"");
    expect_has(run.out, "\"name\": \"c_label\"");
    expect_lacks(run.out, "\"subject\": \"Notes\"");
    expect_lacks(run.out, "\"payload_bytes\": null");
    expect_as_checked_out(tree, run, "v4.1.4");
    expect_as_checked_out(tree, run, "ready~1");
    expect_as_checked_out(tree, run, "ready");
}
