/* Turns a twin's sources into those of its site's revision. */
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "buildtree/twin_state.h"

#include <errno.h>
#include <unistd.h>

/* A link on the way may lead out of the twin, where nothing must be written. */
static bool lies_in_twin(const Twin *twin, const char *path)
{
    const char *folder = path_folder(twin_path(twin, path));
    while (lstat(folder, &(struct stat){0}) != 0)
        folder = path_folder(folder);
    g_autofree char *real = realpath(folder, NULL);
    return real && path_below(real, twin->prefix) && path_below_any(path, twin->files->roots);
}

static void take_out(const Twin *twin, const char *path)
{
    g_hash_table_remove(twin->mirrored, path);
    (void)unlink(twin_path(twin, path));
    const char *folder = path_folder(path);
    while (folder != twin->site->source_folder && rmdir(twin_path(twin, folder)) == 0)
        folder = path_folder(folder);
}

static bool write_file(const Twin *twin, const RevisedFile *file, const char *place, GError **error)
{
    g_autofree char *target = g_file_read_link(file->copy, NULL);
    if (target)
        return symlink(g_path_is_absolute(target) ? twin_path(twin, target) : target, place) == 0;
    size_t length = 0;
    struct stat status;
    g_autofree char *bytes = file_read(file->copy, LIMIT_JSON_BYTES, &length, error);
    return bytes && stat(file->copy, &status) == 0 &&
           g_file_set_contents_full(place, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE,
                                    (int)(status.st_mode & 0777), error);
}

/* It gets no stamp, as the revision's identity stands for it. */
static bool put_in(const Twin *twin, const RevisedFile *file, struct timespec now, GError **error)
{
    const char *place = twin_path(twin, file->path);
    Mirrored *mirrored = ARENA_NEW(twin->arena, Mirrored);
    *mirrored = (Mirrored){.stamp.path = file->path, .modified = now};
    g_hash_table_insert(twin->mirrored, (void *)file->path, mirrored);
    g_autoptr(GError) cause = NULL;
    return (g_mkdir_with_parents(path_folder(place), 0700) == 0 &&
            write_file(twin, file, place, &cause) && mirrored_set_unread(mirrored, place)) ||
           fail(error, "%s: %s", place, cause ? cause->message : g_strerror(errno));
}

bool twin_take_revision(Twin *twin, GError **error)
{
    twin_note_reads(twin);
    const GPtrArray *files = twin->site->revision->files;
    EACH (const RevisedFile, file, files)
        if (lies_in_twin(twin, file->path))
            take_out(twin, file->path);
    /* The kernel's coarse clock, so that no file which the build writes next seems older. */
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    EACH (const RevisedFile, file, files)
        if (file->copy && lies_in_twin(twin, file->path) && !put_in(twin, file, now, error))
            return false;
    return true;
}
