/* Releases as package files and prefixes. */
#include "support/support.h"

static const char header[] = "struct job { int id;%s };\nint w_run(struct job *);\n";

/* A prefix with a stripped libw and its header, and a second library that never changes. */
static void make_release(const char *side, const char *member)
{
    write_file(text("%s/usr/include/w.h", side), text(header, member));
    write_file(text("%s/usr/include/x.h", side), "int x_run(void);\n");
    write_file("w.c", "#include <w.h>\nint w_run(struct job *j) { return j->id; }\n");
    write_file("x.c", "int x_run(void) { return 0; }\n");
    must("mkdir -p %1$s/usr/lib && for l in w x; do gcc -s -shared -fPIC -I%1$s/usr/include $l.c "
         "-Wl,-soname,lib$l.so.1 -o %1$s/usr/lib/lib$l.so.1 && ln -s lib$l.so.1 "
         "%1$s/usr/lib/lib$l.so; done",
         side);
}

static void make_releases(void)
{
    make_release("old", "");
    make_release("new", " int more;");
}

/* `pack` makes $s.SUFFIX of the folder $s. */
static void expect_read_as_folders(const char *suffix, const char *pack)
{
    must("for s in old new; do %s || exit; done", pack);
    Run packed = diff("old.%1$s new.%1$s", suffix);
    expect_report(packed, "exit 1\nerror type-size default " X86_64 " job");
    expect_has(packed.out, "4 headers, 4 libraries and 2 exports");
    expect_status(diff("old.%s old", suffix), 0);
}

Test(packages, every_kind_reads_as_its_folder, .init = make_releases)
{
    expect_read_as_folders("tar.gz", "tar czf $s.tar.gz -C $s .");
    expect_read_as_folders("tar.zst", "tar --zstd -cf $s.tar.zst -C $s .");
    expect_read_as_folders(
        "deb", "cp -a $s $s.d && mkdir $s.d/DEBIAN && printf 'Package: w\\nVersion: 1\\n"
               "Architecture: all\\nMaintainer: none\\nDescription: w\\n' >$s.d/DEBIAN/control && "
               "dpkg-deb -b $s.d $s.deb");
    expect_read_as_folders("conda", "cp $s.tar.zst pkg-$s.tar.zst && echo '{}' >metadata.json && "
                                    "zip -q0 $s.conda metadata.json pkg-$s.tar.zst");
    write_file("w.spec",
               "Name: w\nVersion: 1\nRelease: 1\nSummary: w\nLicense: none\n%description\nw\n"
               "%install\ncp -a %{side}/usr %{buildroot}\n%files\n/usr/*/*\n");
    expect_read_as_folders(
        "rpm", "HOME=$PWD rpmbuild -bb --quiet -D \"side $PWD/$s\" -D '__os_install_post %{nil}' "
               "-D '_build_id_links none' w.spec && mv rpmbuild/RPMS/*/w-1*.rpm $s.rpm");
}

Test(packages, a_release_may_be_several, .init = make_releases)
{
    must("for s in old new; do tar cf $s-dev.tar -C $s usr/include && tar cf $s-lib.tar -C $s "
         "usr/lib; done");
    Run run = diff("--old old-dev.tar --old old-lib.tar --new new-dev.tar --new new-lib.tar");
    expect_report(run, "exit 1\nerror type-size default " X86_64 " job");
    expect_has(run.out, "4 headers, 4 libraries and 2 exports");
}

Test(packages, each_library_has_its_verdict, .init = make_releases)
{
    Run run =
        shell("abicheck diff old new --format json | /usr/bin/python3 -c 'import json, sys; "
              "[print(l[\"old\"], l[\"verdict\"]) for l in json.load(sys.stdin)[\"libraries\"]]'");
    expect_text(run.out, "libw.so.1 breaking\nlibx.so.1 same\n");
}

Test(packages, a_baseline_holds_the_whole_release, .init = make_releases)
{
    must("abicheck baseline old -o stored && rm new/usr/lib/libx.so*");
    expect_status(validate_baselines("$(find stored -name '*.json')"), 0);
    expect_report(diff("stored new"),
                  "exit 1\nerror type-size default " X86_64 " job\n"
                  "error library-removed default " X86_64 " libx.so.1\nany warning *");
    expect_status(diff("stored old"), 0);
    expect_has(must("abicheck show job stored"), "id");
}

Test(packages, nothing_is_written_outside, .init = make_releases)
{
    write_file("pack.py", "import io, os, sys, tarfile\n"
                          "with tarfile.open('odd.tar', 'w') as tar:\n"
                          "    tar.add('old/usr', 'usr')\n"
                          "    link = tarfile.TarInfo('way'); link.type = tarfile.SYMTYPE; "
                          "link.linkname = os.getcwd()\n"
                          "    tar.addfile(link)\n"
                          "    tar.addfile(tarfile.TarInfo(sys.argv[1]), io.BytesIO())\n");
    const char *names[] = {"../../escaped.h", "way/escaped.h", "$PWD/escaped.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        must("mkdir -p scratch/below && /usr/bin/python3 pack.py %s", names[i]);
        shell("TMPDIR=$PWD/scratch/below abicheck diff odd.tar old");
        expect_text(must("find . -name escaped.h"), "");
    }
}

Test(packages, a_damaged_or_huge_one_is_refused, .init = make_releases)
{
    must("tar czf whole.tar.gz -C old . && head -c 600 whole.tar.gz >cut.tar.gz");
    Run cut = shell("abicheck diff cut.tar.gz old");
    expect_status(cut, 2);
    expect_has(cut.err, "cut.tar.gz");
    must("truncate -s 17G big.h && tar cSf big.tar big.h && rm big.h");
    Run big = shell("abicheck diff big.tar old");
    expect_status(big, 2);
    expect_has(big.err, "limit");
}

Test(packages, the_holes_of_a_sparse_file_take_no_room, .init = make_releases)
{
    must("mkdir -p old/usr/lib/debug && truncate -s 1G old/usr/lib/debug/holes && tar cSf old.tar "
         "-C old .");
    Run run = shell("ASAN_OPTIONS=\"$ASAN_OPTIONS:detect_leaks=0\" strace -f -o trace -e "
                    "trace=write,pwrite64 abicheck diff old.tar old");
    expect_status(run, 0);
    cr_expect_lt(
        strtol(must("awk '{ sum += $NF } END { print int(sum / 1048576) }' trace"), NULL, 10), 8);
}

Test(packages, two_versions_of_one_file_are_refused, .init = make_releases)
{
    must("tar cf old.tar -C old . && tar cf new.tar -C new .");
    Run run = shell("abicheck diff old --new new.tar --new old.tar");
    expect_status(run, 2);
    expect_has(run.err, "differs from that of an earlier package");
}

Test(packages, an_installed_header_is_public_whatever_its_name, .init = make_releases)
{
    must("for s in old new; do mv $s/usr/include/w.h $s/usr/include/w_private.h; done");
    expect_report(diff("old new"), "exit 1\nerror type-size default " X86_64 " job");
}
