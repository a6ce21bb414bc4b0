/* C++ through each command. tests/faults/cxx has the rules of diff. */
#include "support/support.h"

#define CODE "include/w.hpp w.cpp -t x86_64"
#define INCLUDE " -- -Iinclude"
#define PAD(wrapper, payload, figures)                                                             \
    "pad default " X86_64 " lib::" wrapper " lib::" payload " " figures "\n"
#define OVERFLOW(subject) "error pad-overflow default " X86_64 " lib::" subject "\n"

static void copy_inputs(void)
{
    must("cp -r \"$ROOT\"/tests/cxx/inputs/* .");
}

static void grow_every_payload(void)
{
    must("sed -i -E 's/(count|first|gadget|thing);/& char more[40];/' include/w.hpp w.cpp");
}

TestSuite(cxx, .init = copy_inputs);

Test(cxx, pads_of_every_form)
{
    expect_cxx(check(CODE INCLUDE),
               "exit 0\n" PAD("State", "State", "80 64")
                   PAD("Gadget::Impl", "Gadget::Impl", "48 32")
                       PAD("Thing::Impl", "Thing::Impl", "32 8") PAD("Slot", "Item", "32 8"));
    grow_every_payload();
    expect_cxx(check(CODE INCLUDE), "exit 1\nany pad *\n" OVERFLOW("State") OVERFLOW("Gadget::Impl")
                                        OVERFLOW("Thing::Impl") OVERFLOW("Slot"));
}

Test(cxx, verify)
{
    Run run = shell("abicheck check --verify -t armhf " CODE INCLUDE);
    if (!reads_cxx(run))
        return;
    expect_status(run, 0);
    expect_has(run.out, "figures verified");
}

Test(cxx, every_reader_shows_one_layout)
{
    static const char *const inputs[] = {"gcc.so", "clang.so", "include/w.hpp -t x86_64"};
    must("g++ -g -shared -fPIC -Iinclude w.cpp -o gcc.so && " CLANG
         " -g -shared -fPIC -Iinclude w.cpp -o clang.so");
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        Run run = shell("abicheck show lib::Both %s", inputs[i]);
        if (i == 2 && !reads_cxx(run))
            return;
        expect_has(
            run.out,
            "0   lib::Left::left()\n       1   lib::Both::right()\n       2   lib::Both::own()\n");
        expect_text(layouts("lib::Both %s", inputs[i]),
                    "lib::Both 48: (base lib::Left)@0+96 (base lib::Right)@128+72 b@200+8 "
                    "(virtual base lib::Shared)@256+128");
    }
    expect_status(diff("gcc.so clang.so"), 0);
}

Test(cxx, tree_against_its_baseline_and_its_past)
{
    must("git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid "
         "commit -qm Start "
         "&& cmake -B build -DCMAKE_BUILD_TYPE=Debug && cmake --build build");
    Run run = shell("abicheck baseline build -o stored");
    if (!reads_cxx(run))
        return;
    expect_status(validate_baselines("stored/*.json"), 0);
    expect_text(verdict_of(diff("stored build"), I686), "same");
    must("sed -i 's/virtual void draw/virtual void erase(); &/' include/w.hpp");
    static const char *const earlier[] = {"stored build", "build --since HEAD"};
    for (size_t i = 0; i < G_N_ELEMENTS(earlier); i++)
        expect_has(
            string_at(find_finding(diff("%s", earlier[i]), "vtable-changed", I686), "message"),
            "lib::Widget::draw() const moved from vtable slot 2 to 3");
    grow_every_payload();
    expect_has(shell("abicheck check build --since HEAD").out, "grew since HEAD: more +40, new");
}

Test(cxx, report_is_demangled)
{
    must("g++ -g -shared -fPIC -Iinclude w.cpp -o libw.so && abicheck report libw.so -o abi.html");
    expect_has(read_file("abi.html"), "<b>lib::Widget::draw</b>() const;");
    expect_has(read_file("abi.html"), "lib::Widget::(deleting destructor)");
    expect_lacks(read_file("abi.html"), "_ZN");
}

Test(cxx, global_operator_hides_no_export)
{
    write_file("op.cpp", "struct P { int x; };\nP operator+(P a, P) { return a; }\n#ifdef "
                         "OLD\nvoid gone() {}\n#endif\n");
    must("g++ -g -shared -fPIC -DOLD op.cpp -o old.so && g++ -g -shared -fPIC op.cpp -o new.so");
    expect_report(diff("old.so new.so"), "exit 1\nerror symbol-removed * * gone()");
}

Test(cxx, missing_library_headers_name_their_package)
{
    Run run = shell("abicheck check include/w.hpp -t mipsel");
    if (!reads_cxx(run))
        return;
    expect_status(run, 2);
    expect_has(text("%s%s", run.out, run.err), "-dev-mipsel-cross");
}

Test(cxx, a_new_destructor_is_named_with_its_class)
{
    write_file("old.hpp", "struct V { virtual void a(); };\n");
    write_file("new.hpp", "struct V { virtual ~V(); virtual void a(); };\n");
    Run run = shell("abicheck diff old.hpp new.hpp -t x86_64");
    if (reads_cxx(run))
        expect_has(run.out, "after the new virtual destructor of V");
}

Test(cxx, the_line_that_settles_internal_names_works_when_pasted)
{
    write_file("old.hpp",
               "class A { void help(); void take(int); int get(const char *); void turn();\n"
               "  static int count; public: void f(); };\n"
               "namespace detail { void g(int); }\n");
    write_file("new.hpp", "class A { void take(long); long get(const char *); static void turn();\n"
                          "  static long count; public: void f(); };\n");
    const char *command = "abicheck diff old.hpp new.hpp -t x86_64 --strict";
    Run run = shell("%s", command);
    if (!reads_cxx(run))
        return;
    expect_status(run, 1);
    expect_has(run.out, "conventions: {internal_symbols: [\"A::");
    expect_has(run.out, "internal_namespaces: [\"detail::g(int)\"]}");
    must("%s | sed -n 's/^  to settle it: //p' >line && mv line abicheck.yaml", command);
    expect_status(shell("%s", command), 0);
}
