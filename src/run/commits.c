/* The history is walked by first parents, and a commit is measured if it touches a file that a pad
 * rests on. Only the two ends are configured. So the commits up to the last one that changed the
 * build's files are read with the revision's flags and generated files, and the others with
 * today's. That one is read with both, and the difference is the build's. Where a merge has changed
 * a pad, the commits that it brought are measured too, each against its own parent. */
#include "run/commits.h"

#include "revision/git.h"
#include "revision/past.h"
#include "run/commit_figures.h"

/* One point on the way from the revision to today. */
typedef struct {
    const GitCommit *commit;
    Snapshot snapshot;
    bool is_due;      /* whatever it touches */
    Strings *others;  /* as in a GrowthStep; NULL unless the build changes here */
    GPtrArray *inner; /* Brought, once a merge has been looked into */
} Stop;

/* A commit that came with a merge. */
typedef struct {
    const GitCommit *commit;
    Snapshot before, after;
} Brought;

static bool changes_build(const Since *since, const GitCommit *commit)
{
    for (guint i = 0; commit->paths && i < commit->paths->len; i++)
        if (past_is_build_input(since->run->workspace, commit->paths->pdata[i]) ||
            past_is_build_input(since->past->workspace, commit->paths->pdata[i]))
            return true;
    return !commit->paths;
}

static GitCommit *working_files(const Gauge *gauge, const char *subject)
{
    g_autoptr(Arena) arena = arena_new();
    GitCommit commit = {.subject = subject, .paths = arena_list(gauge->arena)};
    const GPtrArray *files = changed_files_list(arena, gauge->since->top, "HEAD", NULL);
    for (guint i = 0; files && i < files->len; i++)
        strings_add(commit.paths, ((const ChangedFile *)files->pdata[i])->path);
    return arena_copy(gauge->arena, &commit, sizeof commit);
}

static void add_stop(const Gauge *gauge, GPtrArray *stops, Stop stop, Workspace *end)
{
    stop.snapshot = (Snapshot){stop.commit->id, end, NULL};
    g_ptr_array_add(stops, arena_copy(gauge->arena, &stop, sizeof stop));
}

static GPtrArray *list_stops(const Gauge *gauge, const GPtrArray *log)
{
    const Since *since = gauge->since;
    bool has_two_builds = past_builds_otherwise(since->past->workspace);
    Strings *others = arena_list(gauge->arena);
    guint turn = log->len; /* the last commit that changed the build's files */
    EACH (const GitCommit, commit, log)
        if (has_two_builds && changes_build(since, commit)) {
            if (turn < log->len)
                strings_add(others, ((const GitCommit *)log->pdata[turn])->id);
            turn = commit_index;
        }
    GPtrArray *stops = arena_list(gauge->arena);
    Workspace *end = turn < log->len ? since->past->workspace : since->run->workspace;
    EACH (const GitCommit, commit, log) {
        if (commit_index != turn || others->len > 0)
            add_stop(gauge, stops, (Stop){commit, .is_due = !commit->paths}, end);
        if (commit_index == turn) {
            end = since->run->workspace;
            add_stop(gauge, stops, (Stop){commit, .is_due = true, .others = others}, end);
        }
    }
    return stops;
}

static bool touches_pads(const Gauge *gauge, const GitCommit *commit)
{
    EACH (const char, path, commit->paths)
        if (past_bears_on(path, gauge->files))
            return true;
    return false;
}

/* A commit may make a unit read another file, whose own commits then count too. The last stop has
 * today's files. */
static void measure_stops(const Gauge *gauge, const GPtrArray *stops)
{
    gauge_take_todays(gauge, &((Stop *)stops->pdata[stops->len - 1])->snapshot);
    for (guint files = 0; files != g_hash_table_size(gauge->files);) {
        files = g_hash_table_size(gauge->files);
        g_autoptr(GPtrArray) due = g_ptr_array_new();
        EACH (Stop, stop, stops)
            if (!stop->snapshot.figures && (stop->is_due || touches_pads(gauge, stop->commit)))
                g_ptr_array_add(due, &stop->snapshot);
        if (due->len > 0 && gauge_take_todays(gauge, due->pdata[due->len - 1]))
            g_ptr_array_remove_index(due, due->len - 1);
        gauge_measure(gauge, due);
    }
}

static void look_into_merge(const Gauge *gauge, Stop *stop)
{
    stop->inner = arena_list(gauge->arena);
    const GPtrArray *commits = git_merged(gauge->arena, gauge->since->top, stop->commit);
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    for (guint i = 0; commits && i < commits->len; i++) {
        const GitCommit *commit = commits->pdata[i];
        if (!commit->parent || !touches_pads(gauge, commit))
            continue;
        Brought *brought = ARENA_NEW(gauge->arena, Brought);
        *brought = (Brought){commit,
                             {commit->parent, stop->snapshot.end, NULL},
                             {commit->id, stop->snapshot.end, NULL}};
        g_ptr_array_add(stop->inner, brought);
        g_ptr_array_add(due, &brought->before);
        g_ptr_array_add(due, &brought->after);
    }
    gauge_measure(gauge, due);
}

static bool differ(Figures before, Figures after)
{
    return !before.known || !after.known || before.payload_bytes != after.payload_bytes ||
           before.pad_bytes != after.pad_bytes;
}

/* `from` is where the line of first parents stands. The change is that from `before` to `after`. */
static GrowthStep *add_step(Arena *arena, Growth *growth, const GitCommit *commit, Figures from,
                            Figures before, Figures after)
{
    GrowthStep step = {commit->id,
                       commit->subject,
                       .others = arena_list(arena),
                       .unknown = !after.known,
                       .payload_bytes_before = from.payload_bytes,
                       .payload_bytes =
                           from.payload_bytes + after.payload_bytes - before.payload_bytes,
                       .pad_bytes_before = from.pad_bytes,
                       .pad_bytes = from.pad_bytes + after.pad_bytes - before.pad_bytes,
                       .members = after.known ? members_grown(arena, before.parts, after.parts)
                                              : arena_list(arena)};
    if (after.known)
        members_add_holes(arena, step.members, before.parts, before.payload_bytes,
                          after.payload_bytes);
    step.first_overflow =
        step.payload_bytes > step.pad_bytes && pad_free_bytes(growth->before) >= 0;
    EACH (const GrowthStep, earlier, growth->steps)
        step.first_overflow &= !earlier->first_overflow;
    g_ptr_array_add(growth->steps, arena_copy(arena, &step, sizeof step));
    return growth->steps->pdata[growth->steps->len - 1];
}

/* Adds nothing unless the changes of those commits come to that of the merge. */
static bool add_steps_of_merge(const Gauge *gauge, guint position, const Stop *stop, Figures from,
                               Figures to)
{
    Growth *growth = gauge->growths->pdata[position];
    guint first = growth->steps->len;
    EACH (const Brought, brought, stop->inner) {
        Figures before = brought->before.figures[position];
        Figures after = brought->after.figures[position];
        if (!before.known || !after.known || !differ(before, after))
            continue;
        GrowthStep *step = add_step(gauge->arena, growth, brought->commit, from, before, after);
        step->merge = stop->commit->id;
        step->merge_subject = stop->commit->subject;
        from = (Figures){true, step->payload_bytes, step->pad_bytes, NULL};
    }
    if (differ(from, to))
        g_ptr_array_set_size(growth->steps, (gint)first);
    return growth->steps->len > first;
}

static void add_steps(const Gauge *gauge, guint position, const GPtrArray *stops)
{
    Growth *growth = gauge->growths->pdata[position];
    Figures last = figures_of(gauge->arena, growth->before);
    EACH (Stop, stop, stops) {
        Figures now = stop->snapshot.figures ? stop->snapshot.figures[position] : last;
        bool has_changed = differ(last, now);
        if (has_changed && now.known && stop->commit->is_merge && stop->commit->paths &&
            !stop->inner)
            look_into_merge(gauge, stop);
        if (has_changed && !(stop->inner && add_steps_of_merge(gauge, position, stop, last, now))) {
            GrowthStep *step = add_step(gauge->arena, growth, stop->commit, last, last, now);
            step->others = stop->others ? stop->others : step->others;
        }
        last = now.known ? now : last;
    }
}

bool commits_trace(const Since *since, const GPtrArray *old, const GPtrArray *new, GError **error)
{
    Gauge gauge = gauge_new(since, old, new);
    since->run->outcome->growths = gauge.growths;
    if (gauge.growths->len == 0)
        return true;
    bool is_cut_off = git_lacks_history(since->top, since->commit);
    GPtrArray *log = is_cut_off ? arena_list(gauge.arena)
                                : git_log(gauge.arena, since->top, since->commit, error);
    if (!log)
        return false;
    g_ptr_array_add(log,
                    working_files(&gauge, is_cut_off ? "The commits that this shallow clone lacks"
                                                     : "Uncommitted changes"));
    const GPtrArray *stops = list_stops(&gauge, log);
    measure_stops(&gauge, stops);
    for (guint position = 0; position < gauge.growths->len; position++)
        add_steps(&gauge, position, stops);
    return true;
}
