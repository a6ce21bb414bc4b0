#include "model/dependency.h"

const char *need_kind_name(NeedKind kind)
{
    static const char *const names[] = {"header", "type",     "member", "enumerator",
                                        "macro",  "function", "object", "dlsym"};
    return names[kind];
}

const char *need_state_name(NeedState state)
{
    static const char *const names[] = {"yes", "guarded", "unknown", "missing"};
    return names[state];
}

const char *answer_name(Answer answer)
{
    return answer == ANSWER_YES ? "yes" : answer == ANSWER_NO ? "no" : "unknown";
}

const char *capability_question(const Capability *capability)
{
    return capability->at_run_time ? "works on this machine" : "built with it";
}
