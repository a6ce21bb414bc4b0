#include "buildtree/steps.h"

#include "base/paths.h"

static bool same_command(const BuildCommand *a, const BuildCommand *b)
{
    return a->folder == b->folder && strings_equal(a->arguments, b->arguments);
}

static bool run_goals(Twin *twin, const BuildCommand *command, const GPtrArray *steps,
                      Output *output, GError **error)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    strings_add_all(words, command->arguments);
    strings_add(words, intern_take(g_strdup_printf("-j%u", twin_workers(twin)->jobs)));
    EACH (const Step, step, steps)
        if (step->goal)
            strings_add(words, step->goal);
    bool ran = twin_run(twin, command->folder, words, output, error);
    /* Each step's command makes the build tool print what it runs. */
    if (ran)
        twin_note_commands(twin, output->out);
    return ran;
}

/* What a preparation fails to make is missed by the step, which then says so. Its own message is
 * the one with the cause. */
static bool prepare(Twin *twin, const GPtrArray *steps, GPtrArray *done, const char **complaint,
                    GError **error)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    EACH (const Step, step, steps)
        EACH (BuildCommand, command, step->preparations) {
            bool is_done = false;
            EACH (const BuildCommand, earlier, done)
                is_done |= same_command(command, earlier);
            g_auto(Output) output = {0};
            if (!is_done && !run_goals(twin, command, none, &output, error))
                return false;
            if (!is_done && !output.succeeded)
                *complaint = build_complaint(&output);
            g_ptr_array_add(done, command);
        }
    return true;
}

static bool tree_has_outputs(const Step *step)
{
    EACH (const char, path, step->outputs)
        if (!path_is_file(path))
            return false;
    return true;
}

static bool twin_lacks_output(const Twin *twin, const Step *step)
{
    EACH (const char, path, step->outputs)
        if (!path_is_file(twin_path(twin, path)) &&
            !path_is_file(twin_path(twin, site_source_for(twin_site(twin), path))))
            return true;
    return false;
}

static void add_failure(Description *description, const Step *step, const char *message)
{
    g_ptr_array_add(
        description->failures,
        arena_copy(description->arena, &(StepFailure){step->name, message}, sizeof(StepFailure)));
}

/* Steps that share a command run together. Where that fails, each runs alone to find the cause. One
 * broken generator may fail hundreds, so after a few, a missing output is put down to the last. */
static bool run_batch(Twin *twin, const GPtrArray *batch, const char *earlier_complaint,
                      Description *description, GError **error)
{
    enum {
        MOST_CAUSES = 5
    };
    const Step *first = batch->pdata[0];
    g_auto(Output) output = {0};
    if (!run_goals(twin, &first->command, batch, &output, error))
        return false;
    if (output.succeeded)
        return true;
    if (batch->len == 1 && !(build_tried_download(&output) && tree_has_outputs(first)))
        add_failure(description, first,
                    earlier_complaint ? earlier_complaint : build_complaint(&output));
    const GPtrArray *failures = description->failures;
    guint before = failures->len;
    for (guint i = 0; batch->len > 1 && i < batch->len; i++)
        if (failures->len >= before + MOST_CAUSES && twin_lacks_output(twin, batch->pdata[i]))
            add_failure(description, batch->pdata[i],
                        ((const StepFailure *)failures->pdata[failures->len - 1])->message);
        else if (!run_batch(twin, &(GPtrArray){&batch->pdata[i], 1}, earlier_complaint, description,
                            error))
            return false;
    return true;
}

bool steps_run(Twin *twin, const GPtrArray *steps, Description *description, GError **error)
{
    g_autoptr(GPtrArray) left = g_ptr_array_copy((GPtrArray *)steps, NULL, NULL);
    g_autoptr(GPtrArray) prepared = g_ptr_array_new();
    EACH (const Step, step, steps)
        EACH (const char, name, step->prerequisites) {
            twin_note_prerequisite(twin, name);
            if (g_path_is_absolute(name) && path_is_file(name))
                twin_note_input(twin, name);
        }
    bool ran = true;
    while (ran && left->len > 0) {
        progress_show(twin_workers(twin), "making generated files", steps->len - left->len,
                      steps->len);
        const Step *first = left->pdata[0];
        g_autoptr(GPtrArray) batch = g_ptr_array_new();
        for (guint i = 0; i < left->len;)
            if (same_command(&first->command, &((const Step *)left->pdata[i])->command))
                g_ptr_array_add(batch, g_ptr_array_steal_index(left, i));
            else
                i++;
        const char *complaint = NULL;
        ran = prepare(twin, batch, prepared, &complaint, error) &&
              run_batch(twin, batch, complaint, description, error);
    }
    progress_end(twin_workers(twin));
    return ran;
}
