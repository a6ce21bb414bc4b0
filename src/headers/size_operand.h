/* What a sizeof measures. libclang gives no type for that, only the names within it. */
#pragma once

#include "clang/translation.h"

/* The type or the expression in a sizeof, past the scopes that name it; else the null cursor. */
CXCursor size_operand(CXCursor size);
/* The text between the brackets of the expression's first sizeof or offsetof. */
char *size_operand_text(const Translation *parsed, CXCursor expression);

/* The last reference to a type, a constant or a member in it; or the null cursor. */
CXCursor last_name_in(CXCursor parent);
/* The declaration of X in a template's `sizeof(X)`; the null cursor for any other expression. */
CXCursor size_measured_name(const Translation *parsed, CXCursor size);
