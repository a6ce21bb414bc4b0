/* The recipes of docs/ci.md, and a small project to run them on. */
#include "support/support.h"

void append_recipe(const char *heading, const char *path)
{
    const char *recipe =
        must("awk '/^## / { here = $0 == \"## %s\" } here && /^```/ { fences++; next }"
             "here && fences == 1' \"$ROOT/docs/ci.md\" | tee -a '%s'",
             heading, path);
    cr_assert_str_not_empty(recipe, "docs/ci.md has no recipe for %s", heading);
}

void make_project(const char *tool)
{
    must("cp -R \"$ROOT/tests/buildtree/inputs/common/.\" \"$ROOT/tests/buildtree/inputs/%s/.\" . "
         "&& "
         "mkdir .abicheck && cp \"$ROOT/action.yml\" .abicheck",
         tool);
}

void fix_project(void)
{
    must("sed -i 's/\\[5\\]/[3]/' include/slot.h");
}
