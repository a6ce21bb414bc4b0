/* .dwp packages of split debug information. libdw 0.188 reads only single .dwo files, which it
 * looks for beside the binary. So a copy of the binary and a .dwo for each unit go into a temporary
 * folder. */
#pragma once

#include "base/list.h"
#include "base/parallel.h"
#include "binary/elf_file.h"

/* The copy, with its sections prepared, if the binary has a package beside it or in one of the
 * folders; else the binary. */
const ElfImage *split_package_open(Arena *arena, const ElfImage *image, const Strings *folders,
                                   const Workers *workers, GError **error);
