/* What a run opens once and shares between its parts: source files, build trees and threads. */
#pragma once

#include "base/parallel.h"
#include "base/source.h"
#include "buildtree/tree.h"
#include "preprocess/lexicon.h"

typedef struct {
    Arena *arena;
    const Workers *workers;
    const char *cache_folder; /* NULL to keep nothing */
    Sources *sources;
    Lexicon *lexicon;
    GHashTable *trees;  /* build folder -> Tree */
    bool is_past;       /* its sources are those of an earlier revision */
    bool borrows_trees; /* they and their generated files are those of another revision */
} Workspace;

/* The source code among a command's inputs. */
typedef struct {
    Tree *tree;       /* at most one */
    Strings *folders; /* plain folders */
    Strings *files;   /* named one by one */
} Code;

/* Lives in the arena. */
Workspace *workspace_new(Arena *arena, const Workers *workers, const char *cache_folder);
/* The tree, of which only the folders need be known. */
Tree *workspace_locate_tree(Workspace *workspace, const char *folder, GError **error);
/* The tree with its description. */
Tree *workspace_tree(Workspace *workspace, const char *folder, GError **error);

bool code_is_given(const Code *code);
