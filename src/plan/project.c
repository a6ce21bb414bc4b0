#include "plan/project.h"

bool project_is_installed(const Project *project)
{
    return !project->tree && project->inventory->files[ROLE_LIBRARY]->len > 0;
}
