/* A temporary copy of a tree, in which its build system may run. The user's tree is never written
 * to. Paths are the tree's own, but for those that twin_path gives; the twin takes its prefix out
 * of all that it reads. */
#pragma once

#include "base/json.h"
#include "base/parallel.h"
#include "base/process.h"
#include "buildtree/complaint.h"
#include "buildtree/description.h"
#include "buildtree/site.h"

typedef struct Twin Twin;

/* `neighbours` are the files and folders beside the tree that an earlier twin has missed. */
Twin *twin_new(const Site *site, const SiteFiles *files, const Strings *neighbours,
               const Workers *workers, GError **error);
void twin_free(Twin *twin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Twin, twin_free)

const Site *twin_site(const Twin *twin);
const Workers *twin_workers(const Twin *twin);
const char *twin_path(const Twin *twin, const char *path);
/* The path with the twin's links resolved. */
const char *twin_real(const Twin *twin, const char *path);
char *twin_read(const Twin *twin, const char *path, GError **error);
json_t *twin_read_json(const Twin *twin, const char *path, GError **error);
/* The text with the twin's paths in the place of the tree's. Interned. */
const char *twin_moved_text(const Twin *twin, const char *text);
/* Takes the prefix out of the text in place, and returns it. It may be NULL. */
char *twin_strip_prefix(const Twin *twin, char *text);

/* The twin's path for a file that is no part of the tree. */
const char *twin_own_path(const Twin *twin, const char *name);
/* The DESTDIR of an install that is only tried. */
const char *twin_stage(const Twin *twin);
/* Writes one of the shipped scripts as such a file, and returns that path. */
const char *twin_write_script(const Twin *twin, const char *name, GError **error);
/* From now on, a build that asks uname or getconf hears of the site's other machine. So does one
 * that asks the kernel, where this processor runs that machine's programs. */
bool twin_pose_as_target(Twin *twin, GError **error);
/* Whether it poses so, and the kernel with it. */
bool twin_is_native(const Twin *twin);

/* Puts the files of the site's revision in the place of today's, as a checkout would. */
bool twin_take_revision(Twin *twin, GError **error);

/* Runs a command so that it cannot download. Fails only when the program is not installed, or the
 * run is interrupted. Safe to call from several threads. */
bool twin_run(const Twin *twin, const char *folder, const Strings *command, Output *output,
              GError **error);
/* The same for a command that must succeed, or else the error is its own message. */
bool twin_must_run(const Twin *twin, const char *folder, char *const *command, GError **error);
/* Whether a command failed because the twin let it download nothing. */
bool build_tried_download(const Output *output);

/* The twin sees for itself which of its files are read. These are for a file outside it, and for
 * one of which the build may have looked only at the time. The latter also covers the files of the
 * same name under any suffix, from which an implicit rule may make it. */
void twin_note_input(Twin *twin, const char *path);
void twin_note_prerequisite(Twin *twin, const char *path);

/* Notes the programs and the files outside the tree that these commands name. */
void twin_note_commands(Twin *twin, const char *text);

/* Adds the neighbours that the build has tried to reach, and returns whether there is any. All that
 * the twin has said is then void. */
bool twin_add_missed(const Twin *twin, Strings *neighbours);

/* A folder of the tree, which only the twin has, for the files that an install would write. */
const char *twin_install_folder(const Twin *twin);

/* An array of STAMP_TYPE, for all that the twin's state depends on. */
GVariant *twin_pack_inputs(Twin *twin);

/* Removes the copy of one of the tree's files, unless the build has written to that. */
void twin_remove_if_unchanged(const Twin *twin, const char *path);

/* Adds the text files and links that the tree lacks, or has with another content. */
void twin_add_made(const Twin *twin, Description *description);
