/* What a user gets from the last commit: a clone, the source archive and the Debian package. */
#include "support/support.h"

Test(release, each_way_to_install_catches_the_overflow_without_the_checkout)
{
    g_unsetenv("MAKEFLAGS");
    must("git clone -q \"file://$ROOT\" clone && make -C clone dist deb");
    must("make -C clone install PREFIX=\"$PWD/from-clone\"");
    must("dpkg-deb -x clone/build/abicheck_*.deb from-deb");
    expect_has(must("dpkg-deb -f clone/build/abicheck_*.deb Depends"), "libclang1-");
    must("tar xf clone/build/abicheck-*.tar.gz");
    must("make -j2 -C abicheck-*/ install PREFIX=\"$PWD/from-archive\"");
    must("rm -rf clone abicheck-*/");

    const char *prefixes[] = {"from-clone", "from-deb/usr", "from-archive"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        expect_has(must("\"$ROOT/scripts/demo\" %s/bin/abicheck", prefixes[i]), "[pad-overflow]");
}
