/* The headers that come with a compiler. gcc's use its builtins, so libclang's copy is read where
 * there is one; but only what gcc has can be found. */
#pragma once

#include "clang/compiler.h"
#include "clang/overlay.h"

/* Adds libclang's arguments for them to `out`, and what is not on disk to `files`. */
bool own_headers_add(const Compiler *compiler, const Setting *setting, Strings *out, Overlay *files,
                     GError **error);
