/* What gcc has built in and libclang lacks. The parser reads this after gcc's predefined macros.
 * __abicheck_libclang is libclang's major version. */

/* These are other names for the usual types here, so the C++ library must not overload on them. */
#ifdef __cplusplus
#undef __FLT16_DIG__
#undef __FLT32_DIG__
#undef __FLT64_DIG__
#undef __FLT128_DIG__
#undef __FLT32X_DIG__
#undef __FLT64X_DIG__
#undef __BFLT16_DIG__
#undef __STDCPP_FLOAT16_T__
#undef __STDCPP_FLOAT32_T__
#undef __STDCPP_FLOAT64_T__
#undef __STDCPP_FLOAT128_T__
#undef __STDCPP_BFLOAT16_T__
#endif

#if __GNUC__ >= 13 || (__GNUC__ >= 7 && !defined __cplusplus)
#define _Float32 float
#define _Float64 double
#define _Float32x double
#if __LDBL_MANT_DIG__ == 113
#define _Float128 long double
#elif defined __FLT128_MANT_DIG__
#define _Float128 __float128
#endif
#if defined __FLT64X_MANT_DIG__ && __FLT64X_MANT_DIG__ == __LDBL_MANT_DIG__
#define _Float64x long double
#elif defined __FLT64X_MANT_DIG__
#define _Float64x __float128
#endif
#endif

#if defined __x86_64__ || defined __i386__
#define __seg_fs __attribute__((__address_space__(257)))
#define __seg_gs __attribute__((__address_space__(256)))
#if __LDBL_MANT_DIG__ == 64
#define __float80 long double
#endif
#if defined __FLT16_MANT_DIG__ && __abicheck_libclang < 15
#define _Float16 __fp16
#endif
#endif

/* Where the target has no such type, only a header that was configured for the host names it. */
#if (!defined __FLT16_MANT_DIG__ || (defined __i386__ && !defined __SSE2__)) && __GNUC__ >= 12
#define _Float16 short
#endif

/* gcc spells these keywords of POWER as macros for things that only it knows. */
#ifdef __powerpc__
#undef __float128
#undef __vector
#undef __bool
#undef __pixel
#define __ieee128 __float128
#endif

#define __malloc__(...) __malloc__
#define __access__(...)
#define __builtin_va_arg_pack() 0
#define __builtin_va_arg_pack_len() 0
/* No constant, so that a layout or an assertion that rests on it is an error. */
#define __builtin_has_attribute(...) (*(volatile int *)0)

/* libclang's own headers stand in for gcc's, and need these. */
#define __CLANG_ATOMIC_BOOL_LOCK_FREE __GCC_ATOMIC_BOOL_LOCK_FREE
#define __CLANG_ATOMIC_CHAR_LOCK_FREE __GCC_ATOMIC_CHAR_LOCK_FREE
#define __CLANG_ATOMIC_CHAR8_T_LOCK_FREE __GCC_ATOMIC_CHAR_LOCK_FREE
#define __CLANG_ATOMIC_CHAR16_T_LOCK_FREE __GCC_ATOMIC_CHAR16_T_LOCK_FREE
#define __CLANG_ATOMIC_CHAR32_T_LOCK_FREE __GCC_ATOMIC_CHAR32_T_LOCK_FREE
#define __CLANG_ATOMIC_WCHAR_T_LOCK_FREE __GCC_ATOMIC_WCHAR_T_LOCK_FREE
#define __CLANG_ATOMIC_SHORT_LOCK_FREE __GCC_ATOMIC_SHORT_LOCK_FREE
#define __CLANG_ATOMIC_INT_LOCK_FREE __GCC_ATOMIC_INT_LOCK_FREE
#define __CLANG_ATOMIC_LONG_LOCK_FREE __GCC_ATOMIC_LONG_LOCK_FREE
#define __CLANG_ATOMIC_LLONG_LOCK_FREE __GCC_ATOMIC_LLONG_LOCK_FREE
#define __CLANG_ATOMIC_POINTER_LOCK_FREE __GCC_ATOMIC_POINTER_LOCK_FREE
#define __BOOL_WIDTH__ 1
#define __LLONG_WIDTH__ __LONG_LONG_WIDTH__
#define __UINTPTR_WIDTH__ __INTPTR_WIDTH__
#define __UINTMAX_WIDTH__ __INTMAX_WIDTH__
#if __SIZEOF_LONG__ == 8
#define __INT64_C_SUFFIX__ L
#define __INTMAX_C_SUFFIX__ L
#define __UINTMAX_C_SUFFIX__ UL
#else
#define __INT64_C_SUFFIX__ LL
#define __INTMAX_C_SUFFIX__ LL
#define __UINTMAX_C_SUFFIX__ ULL
#endif
