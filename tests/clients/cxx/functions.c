/* Changes the declarations of functions, and the enums and templates that they name. */
#include "clients/cxx/cases.h"

typedef struct {
    const char *result, *underlying, *argument, *before_held;
    unsigned version; /* of the inline namespace; 0 for none */
    bool is_static, is_const, is_noexcept, is_protected, has_tag, has_default;
    bool has_extra, has_larger_state, calls_inline, is_instantiated;
} Api;

static const char *any_underlying(GRand *random)
{
    static const char *const types[] = {"char", "short", "int", "long long"};
    return types[below(random, G_N_ELEMENTS(types))];
}

static Api api_make(GRand *random)
{
    Api api = {.before_held = "", .calls_inline = true};
    api.result = any_scalar(random);
    api.argument = any_scalar(random);
    api.underlying = any_underlying(random);
    api.version = below(random, 2);
    api.is_static = one_in(random, 4);
    api.is_const = !api.is_static && one_in(random, 2);
    api.is_noexcept = one_in(random, 4);
    api.is_protected = one_in(random, 4);
    api.is_instantiated = one_in(random, 2);
    return api;
}

static const char *change_harmlessly(GRand *random, Api *api)
{
    switch (below(random, 5)) {
    case 0:
        api->is_protected ^= true;
        return "a function's access changed";
    case 1:
        api->is_noexcept ^= true;
        return "noexcept added or removed";
    case 2:
        api->has_larger_state = true;
        return "a hidden implementation class grew";
    case 3:
        api->has_extra = true;
        return "a non-virtual function added";
    default:
        api->calls_inline = false;
        return "the weak copies of inline functions vanished";
    }
}

static const char *change(GRand *random, Api *api)
{
    switch (below(random, 8)) {
    case 0:
        api->result = any_scalar(random);
        return "the result's type";
    case 1:
        api->is_static ^= true;
        api->is_const = false;
        return "a function made static, or no longer so";
    case 2:
        api->is_const ^= true;
        api->is_static = false;
        return "a function made const, or no longer so";
    case 3:
        api->has_default = true;
        return "a default argument added";
    case 4:
        api->version++;
        return "an inline namespace added or renamed";
    case 5:
        api->has_tag = true;
        return "an ABI tag added";
    case 6:
        api->underlying = any_underlying(random);
        return "an enum's underlying type";
    default:
        api->before_held = one_in(random, 2) ? "T first; " : "char first; ";
        return "a member added to a template";
    }
}

static void write_tool(const Side *out, const Api *api)
{
    g_autofree char *rest =
        g_strconcat(api->is_const ? " const" : "", api->is_noexcept ? " noexcept" : "", NULL);
    put(out->header,
        "class Tool {\n    struct State;\n    State *state;\npublic:\n    Tool();\n"
        "    int twice(int n) { return 2 * n; }\n%s%s    %s%s%s measure(int n%s)%s;\n};\n",
        api->has_extra ? "    int extra();\n" : "", api->is_protected ? "protected:\n" : "",
        api->has_tag ? "[[gnu::abi_tag(\"next\")]] " : "", api->is_static ? "static " : "",
        api->result, api->has_default ? ", int more = 0" : "", rest);
    put(out->source,
        "struct Tool::State { %sint level = 40; };\nTool::Tool() : state(new State) {}\n"
        "%s Tool::measure(int n%s)%s { return %s + %s; }\n%s",
        api->has_larger_state ? "double first = 1; " : "", api->result,
        api->has_default ? ", int" : "", rest, api->is_static ? "40" : "state->level",
        api->calls_inline ? "Tool().twice(same(n))" : "2 * n",
        api->has_extra ? "int Tool::extra() { return 0; }\n" : "");
}

static void write_side(const Side *out, const Api *api)
{
    if (api->version)
        put(out->header, "inline namespace v%u {\n", api->version);
    put(out->header, "template <class T> T same(T it) { return it; }\n");
    write_tool(out, api);
    put(out->header,
        "enum class Mode : %s { slow = 1, fast = 2 };\nint is_fast(const Mode *modes);\n"
        "template <class T> struct Box { %sT held; T get() const; };\n"
        "template <class T> T Box<T>::get() const { return held; }\n",
        api->underlying, api->before_held);
    if (api->is_instantiated) {
        put(out->header, "extern template struct Box<%s>;\n", api->argument);
        put(out->source, "template struct Box<%s>;\n", api->argument);
    } else {
        put(out->header, "int open(const Box<%s> &box);\n", api->argument);
    }
    if (api->version) {
        put(out->header, "}\n");
        put(out->source, "inline namespace v%u {\n", api->version);
    }
    put(out->source, "int is_fast(const Mode *modes) { return modes[1] == Mode::fast; }\n");
    if (!api->is_instantiated)
        put(out->source, "int open(const Box<%s> &box) { return box.held; }\n", api->argument);
    if (api->version)
        put(out->source, "}\n");
}

void make_function_case(GRand *random, Case *out)
{
    Api old = api_make(random);
    Api new = old;
    out->is_harmless = one_in(random, 3);
    out->change = (out->is_harmless ? change_harmlessly : change)(random, &new);
    write_side(&out->old, &old);
    write_side(&out->new, &new);
    put(out->client,
        "int use() {\n    Tool tool;\n    Mode modes[16] = {Mode::slow, Mode::fast};\n"
        "    Box<%s> boxes[4] = {{7}};\n"
        "    return tool.measure(3) != 46 || tool.twice(same(2)) != 4 || !is_fast(modes) || %s != "
        "7;\n}\n",
        old.argument, old.is_instantiated ? "boxes->get()" : "open(*boxes)");
}
