#include "model/dependency.h"

void uses_join_wrappers(const GPtrArray *parses)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);
    EACH (const SourceUses, parse, parses)
        EACH (const Handover, handover, parse->taken)
            g_hash_table_add(taken, (void *)handover->parameter);
    EACH (const SourceUses, parse, parses)
        EACH (Handover, handover, parse->given) {
            g_hash_table_add(given, (void *)handover->parameter);
            if (g_hash_table_contains(taken, handover->parameter))
                g_ptr_array_add(parse->uses, &handover->use);
        }
    EACH (const SourceUses, parse, parses)
        EACH (Handover, handover, parse->taken)
            if (handover->uncalled && !g_hash_table_contains(given, handover->parameter))
                g_ptr_array_add(parse->uses, &handover->use);
}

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
