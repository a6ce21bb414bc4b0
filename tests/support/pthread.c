/* glibc's pthread unions, confirmed by a target's real gcc. */
#include "support/support.h"

void expect_pthread_pads_match_gcc(const char *triple)
{
    Run run = check("/usr/include/pthread.h -t %s", triple);
    expect_status(run, 0);
    cr_expect_null(find_pad(run, "default", triple, "pthread_attr_t"),
                   "storage beside only an aligner is not a pad");

    GString *source = g_string_new("#include <pthread.h>\n");
    const char *unions[] = {"pthread_mutex_t", "pthread_cond_t", "pthread_rwlock_t"};
    for (size_t i = 0; i < G_N_ELEMENTS(unions); i++) {
        json_t *pad = find_pad(run, "default", triple, unions[i]);
        cr_assert(pad, "no %s on %s\n%s", unions[i], triple, run.out);
        g_string_append_printf(source,
                               "_Static_assert(sizeof((%s *)0)->__size == %lld, \"pad\");\n"
                               "_Static_assert(sizeof((%s *)0)->__data == %lld, \"payload\");\n",
                               unions[i], integer_at(pad, "pad_bytes"), unions[i],
                               integer_at(pad, "payload_bytes"));
    }
    write_file("sizes.c", source->str);
    must("%s-gcc -fsyntax-only sizes.c", triple);
}
