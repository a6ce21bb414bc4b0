/* Debian's source of Open MPI, configured and not built. */
#include "support/support.h"

static const char table[] = "openmpi-source.txt";

static const char *configured_tree(void)
{
    return g_shell_quote(must("cd \"$ROOT\" && scripts/configure-openmpi"));
}

Test(openmpi_source, shipped_contract)
{
    const char *tree = configured_tree();
    must("touch before");
    expect_report(check("-c openmpi %s", tree),
                  text("exit 0\n%s%s%s"
                       "pad enable-debug " I686 " ompi_predefined_communicator_t *\n"
                       "any pad *\nany warning *",
                       openmpi_pads(table, "default", "default", X86_64),
                       openmpi_pads(table, "enable-debug", "enable-debug", X86_64),
                       openmpi_pads("openmpi-installed.txt", "i686", "default", I686)));
    cr_expect_str_empty(must("find %s -newer before", tree), "the check changed the tree");
}

Test(openmpi_source, no_contract)
{
    expect_report(check("%s", configured_tree()),
                  text("exit 0\n%sany pad *\nany warning *",
                       openmpi_pads(table, "default", "default", X86_64)));
}

#define LIBMPI "/usr/lib/" X86_64 "/libmpi.so.40"

Test(openmpi_source, stripped_library)
{
    Run run = check("%s " LIBMPI, configured_tree());
    expect_report(run, "exit 0\nany pad *\nany warning *");
    /* Every pad is a multiple of 256 bytes, and no other object with these prefixes is. */
    const char *padded =
        must("readelf --dyn-syms -W " LIBMPI " | awk '$4 == \"OBJECT\" && $7 != \"UND\" && "
             "$3 > 0 && $3 %% 256 == 0 && $8 ~ /^ompi_/ { print $8 }' | sort");
    GString *matched = g_string_new("");
    json_t *objects = json_object_get(parse_json(run), "objects");
    size_t i;
    json_t *object;
    json_array_foreach (objects, i, object)
        g_string_append_printf(matched, "%s\n", string_at(object, "symbol"));
    write_file("matched", matched->str);
    expect_text(must("sort matched"), padded);
    cr_expect_geq(json_array_size(objects), 100);
}

Test(openmpi_source, stripped_library_against_an_edited_pad)
{
    must("cp -R %s copy && sed -i 's/define PREDEFINED_COMMUNICATOR_PAD.*/define "
         "PREDEFINED_COMMUNICATOR_PAD 1024/' "
         "copy/ompi/communicator/communicator.h",
         configured_tree());
    expect_report(check("copy " LIBMPI), "exit 1\nany pad *\nany warning *\n"
                                         "error symbol-size default " X86_64 " ompi_mpi_comm_*");
}

Test(openmpi_source, verified_on_four_targets)
{
    expect_report(check("--verify -c openmpi -t x86_64,i686,armhf,s390x %s", configured_tree()),
                  "exit 0\nany pad *\nany warning *");
}

Test(openmpi_source, grows_against_the_stored_baseline)
{
    must("cp -R %s copy", configured_tree());
    expect_communicator_may_only_grow("copy", "copy");
}

Test(openmpi_source, release_5)
{
    const char *tree = g_shell_quote(must("cd \"$ROOT\" && scripts/configure-openmpi trixie"));
    const char *pads = must("grep ^pad \"$ROOT/tests/figures/openmpi-5-source.txt\"");
    expect_report(check("-c openmpi --verify %s", tree),
                  text("exit 0\n%s\nany pad *\nany warning pad-low *", pads));
    /* Its dependencies are not installed for i686, so it cannot be configured for that. */
    expect_report(check("%s", tree), "exit 0\nany pad *\nany warning host-values *");
    must("sed -n '/^abicheck.*TREE/,/--release/p' \"$ROOT/baselines/README.md\" | TREE=%s sh",
         tree);
    expect_status(shell("diff -r baselines/openmpi/5.0.7 \"$ROOT/baselines/openmpi/5.0.7\""), 0);
}
