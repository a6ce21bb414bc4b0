/* The pads that only C++ can spell: with std::array, and through templates. */
#include "support/support.h"

#define PAD(wrapper, payload, figures)                                                             \
    "pad default " X86_64 " " wrapper " " payload " " figures "\n"
#define FITS(payload, figures) PAD(payload, payload, figures)
#define OVERFLOW(subject) "error pad-overflow default " X86_64 " " subject "\n"
#define FAILS "exit 1\nany pad *\n"

/* Each payload has BYTES bytes. */
static void write_header(const char *code)
{
    write_file("p.hpp", text("#include <array>\n#include <cstddef>\n#include <cstdint>\n"
                             "#include <memory>\n#include <type_traits>\n"
                             "struct A { char a[BYTES]; }; struct B { char b[BYTES]; };\n"
                             "struct C { char c[BYTES]; }; struct D { char d[BYTES]; };\n%s",
                             code));
}

static Run check_with(unsigned bytes)
{
    return check("p.hpp -t x86_64 -- -std=c++17 -DBYTES=%u", bytes);
}

Test(cxx_pads, std_array_in_a_union)
{
    write_header("using Words = std::array<std::uint64_t, 8>;\n"
                 "template <std::size_t N> using Bytes = std::array<std::byte, N>;\n"
                 "union Plain { A a; std::array<char, 64> padding; } plain;\n"
                 "union Aliased { B b; Words storage; } aliased;\n"
                 "union Templated { C c; Bytes<64> raw; } templated;\n"
                 "union Views { std::array<char, 4> b; std::array<short, 2> h; int i; } views;\n"
                 "#ifndef BINARY\n"
                 "union Growing { D d; std::array<char, sizeof(D)> storage; };\n"
                 "#endif\n");
    const char *fitting = "exit 0\n" PAD("Plain", "A", "64 40") PAD("Aliased", "B", "64 40")
        PAD("Templated", "C", "64 40");
    expect_cxx(check_with(40), fitting);
    expect_cxx(check_with(72), FAILS OVERFLOW("Plain") OVERFLOW("Aliased") OVERFLOW("Templated"));
    must("g++ -std=c++17 -g -shared -fPIC -DBINARY -DBYTES=40 -x c++ p.hpp -o p.so");
    expect_report(check("p.so"), fitting);
}

Test(cxx_pads, std_array_takes_what_the_payload_leaves)
{
    write_header("using Rest = std::array<std::uint32_t, (64 - sizeof(B)) / 4>;\n"
                 "struct Plain { A a; std::array<char, 64 - sizeof(A)> pad{}; };\n"
                 "struct Aliased { B b; Rest pad; };\n"
                 "struct Zeroed { C c; char pad[64 - sizeof(C)] = {}; };\n");
    expect_cxx(check_with(40), "exit 0\n" PAD("Plain", "A", "64 40") PAD("Aliased", "B", "64 40")
                                   PAD("Zeroed", "C", "64 40"));
    expect_cxx(check_with(72), "exit 1\n" PAD("Plain", "A", "64 72") PAD("Aliased", "B", "64 72")
                                   PAD("Zeroed", "C", "64 72") OVERFLOW("Plain") OVERFLOW("Aliased")
                                       OVERFLOW("Zeroed"));
}

Test(cxx_pads, a_template_may_do_the_subtraction)
{
    write_header("template <unsigned Used, unsigned All = 64> struct Tail { char pad[Used < All ? "
                 "All - Used : 1]; };\n"
                 "template <class T, unsigned N> using Rest = std::array<char, (sizeof(T) < N ? N "
                 ": sizeof(T)) - sizeof(T)>;\n"
                 "struct ByValue { A a; Tail<sizeof(A)> pad; };\n"
                 "struct ByType { B b; Rest<B, 48> pad; };\n"
                 "struct Neither { Tail<8> pad; };\n");
    expect_cxx(check_with(40), "exit 0\n" PAD("ByValue", "A", "64 40") PAD("ByType", "B", "48 40"));
    expect_cxx(check_with(72), FAILS OVERFLOW("ByValue") OVERFLOW("ByType"));
}

Test(cxx_pads, std_array_with_a_hidden_length_never_passes_an_overflow)
{
    write_header("template <class T> using Rest = std::array<char, 64 - 2 * sizeof(T)>;\n"
                 "struct Slot { A a[2]; Rest<A> pad; };\n");
    expect_status(shell("abicheck check p.hpp -t x86_64 -- -DBYTES=72"), 2);
    expect_status(shell("abicheck check p.hpp -t i686 -- -DBYTES=72"), 2);
}

Test(cxx_pads, class_template_computes_its_limit)
{
    write_header(
        "template <class T, int N> struct Words {\n"
        "  static constexpr std::size_t room = N * sizeof(void *);\n"
        "  using value_type = T; static_assert(sizeof(value_type) <= room); };\n"
        "template <class T, int N> struct Buffer {\n"
        "  char storage[N]; static_assert(sizeof(T) + 4 <= sizeof(storage)); };\n"
        "template <class T, int Wide, int Narrow> struct Made {\n"
        "  Made(int) { static_assert(sizeof(T) <= (sizeof(void *) == 8 ? Wide : Narrow)); } };\n"
        "template <class T, bool heap> struct Box { static_assert(heap || sizeof(T) <= 56); };\n"
        "struct First { Words<A, 8> a; }; struct Second { Buffer<B, 60> b; };\n"
        "struct Third { Made<C, 48, 8> c; }; struct Fourth { Box<D, false> d; };\n");
    expect_cxx(check_with(40), "exit 0\n" FITS("A", "64 40") FITS("B", "60 44") FITS("C", "48 40")
                                   FITS("D", "56 40"));
    expect_cxx(check_with(72), FAILS OVERFLOW("A") OVERFLOW("B") OVERFLOW("C") OVERFLOW("D"));
}

Test(cxx_pads, function_template_asserts_for_each_call)
{
    write_header("template <int N> struct Any {\n"
                 "  char storage[N];\n"
                 "  template <class T> Any(T value) { static_assert(sizeof value <= N); }\n"
                 "  template <class T> void put(T &&) {\n"
                 "    static_assert(sizeof(std::decay_t<T>) <= sizeof(storage)); }\n"
                 "  template <class T> void forward() { put(T()); } };\n"
                 "template <class T> void fits() { static_assert(sizeof(T) <= 48); }\n"
                 "inline void use(Any<64> &any, A &a) {\n"
                 "  any.put(a); any.forward<B>(); fits<C>(); std::make_unique<Any<56>>(D()); }\n");
    expect_cxx(check_with(40), "exit 0\n" FITS("A", "64 40") FITS("B", "64 40") FITS("C", "48 40")
                                   FITS("D", "56 40"));
    expect_cxx(check_with(72), FAILS OVERFLOW("A") OVERFLOW("B") OVERFLOW("C") OVERFLOW("D"));
}

Test(cxx_pads, what_an_instance_does_not_assert_is_no_pad)
{
    write_header(
        "template <class T> struct Lazy { void small() { static_assert(sizeof(T) <= 8); } };\n"
        "template <class T> struct Either {\n"
        "  Either(T) { static_assert(sizeof(T) <= 8); } Either(T *) {} };\n"
        "template <class T, bool heap> struct Box { static_assert(heap || sizeof(T) <= 8); };\n"
        "template <class T> struct Pointer { static_assert(sizeof(T *) <= 64); };\n"
        "template <class T> struct Special { static_assert(sizeof(T) <= 64); };\n"
        "template <> struct Special<A> {};\n"
        "template <class T> struct Snug {\n"
        "  char storage[sizeof(T)]; static_assert(sizeof(T) <= sizeof(storage)); };\n"
        "template <class T> struct Byte { static_assert(sizeof(T) == 1); };\n"
        "template <class T> void bits(T) { static_assert(sizeof(T) * 8 <= 64); }\n"
        "template <class T> void pick() {\n"
        "  if constexpr (sizeof(T) <= 8) static_assert(sizeof(T) <= 8); }\n"
        "struct All { Lazy<A> l; Either<A> e; Box<A, true> b; Pointer<A> p; Special<A> s;\n"
        "  Snug<A> n; Byte<char> c; Special<B> real; };\n"
        "inline void use() { bits(1); pick<A>(); }\n");
    expect_cxx(check_with(40), "exit 0\n" FITS("B", "64 40"));
}

Test(cxx_pads, limit_without_a_value_leaves_the_error_of_the_compiler)
{
    write_header("constexpr std::size_t twice(int n) { return 2 * n; }\n"
                 "template <class T, int N> struct Box { static_assert(sizeof(T) <= twice(N)); };\n"
                 "struct Holder { Box<A, 32> box; };\n");
    expect_cxx(check_with(72), "exit 1\nerror size-assertion default " X86_64 " p.hpp\n");
}
