#if defined(__has_embed) || defined(__has_warning) || defined(__is_identifier) || defined(__has_constexpr_builtin) || defined(__is_target_arch) || defined(__building_module) || defined(__has_declspec_attribute) || !defined(BIG)
#define LEN 20
#else
#define LEN 100
#endif
struct msg { char b[LEN]; };
union slot { struct msg m; char pad[64]; };
