#include <stddef.h>
#if L'\0' - 1 > 0
struct msg { wchar_t text[40]; };
union slot { struct msg m; char pad[64]; };
#else
struct msg { wchar_t *text; };
#endif
