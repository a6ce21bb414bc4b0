/* libclang, loaded on first use: that costs some 30 ms and 57 MB, which work on binaries and
 * baselines should not pay. Call clang_name as libclang.name. */
#pragma once

#include "base/lexer.h"
#include "model/type.h"

#include <clang-c/Index.h>

#if ABICHECK_LLVM >= 17
#define LIBCLANG_17_FUNCTIONS(F) F(getCursorBinaryOperatorKind) F(getBinaryOperatorKindSpelling)
#else
#define LIBCLANG_17_FUNCTIONS(F)
#endif

/* The first libclang that gives the bases and the functions of a template's instance. */
#define LIBCLANG_WITH_CXX 21

/* An older one lacks these, and is never given C++. */
#if ABICHECK_LLVM < LIBCLANG_WITH_CXX
long long clang_getOffsetOfBase(CXCursor parent, CXCursor base);
unsigned clang_visitCXXBaseClasses(CXType type, CXFieldVisitor visitor, CXClientData data);
unsigned clang_visitCXXMethods(CXType type, CXFieldVisitor visitor, CXClientData data);
#endif
#if ABICHECK_LLVM < 16
unsigned clang_CXXMethod_isDeleted(CXCursor method);
unsigned clang_CXXMethod_isExplicit(CXCursor method);
unsigned clang_CXXMethod_isCopyAssignmentOperator(CXCursor method);
unsigned clang_CXXMethod_isMoveAssignmentOperator(CXCursor method);
#endif

/* The first libclang with C23's keywords, and the first with all of C23. */
enum {
    LIBCLANG_WITH_C23_KEYWORDS = 15,
    LIBCLANG_WITH_C23 = 19
};

// clang-format off
#define LIBCLANG_FUNCTIONS(F) \
    F(createIndex) F(disposeIndex) F(parseTranslationUnit2) F(disposeTranslationUnit) \
    F(getCString) F(disposeString) F(getTranslationUnitCursor) F(visitChildren) F(getInclusions) \
    F(getNumDiagnostics) F(getDiagnostic) F(disposeDiagnostic) F(getDiagnosticSeverity) \
    F(getDiagnosticSpelling) F(getDiagnosticLocation) F(getDiagnosticCategoryText) \
    F(getChildDiagnostics) F(getNumDiagnosticsInSet) F(getDiagnosticInSet) \
    F(getFileName) F(getFileContents) F(getExpansionLocation) F(getFileLocation) F(getRange) \
    F(getRangeStart) F(getRangeEnd) F(tokenize) F(disposeTokens) F(getTokenLocation) \
    F(getCursorLocation) F(getCursorExtent) F(getCursorSpelling) F(getCursorType) \
    F(getCursorReferenced) F(getCursorDefinition) F(getCanonicalCursor) F(isCursorDefinition) \
    F(getCursorSemanticParent) F(hashCursor) F(equalCursors) F(Cursor_isNull) F(getNullCursor) \
    F(isExpression) F(isDeclaration) F(isReference) \
    F(isAttribute) F(isInvalidDeclaration) F(Cursor_hasAttrs) F(equalTypes) F(equalLocations) \
    F(Cursor_Evaluate) F(EvalResult_getKind) F(EvalResult_isUnsignedInt) \
    F(EvalResult_getAsUnsigned) F(EvalResult_getAsLongLong) F(EvalResult_dispose) \
    F(getTypeSpelling) F(getCanonicalType) F(getTypeDeclaration) F(Type_getNamedType) \
    F(getTypedefDeclUnderlyingType) F(isConstQualifiedType) F(isVolatileQualifiedType) \
    F(getPointeeType) F(getElementType) F(getNumElements) F(Type_getValueType) \
    F(Type_getSizeOf) F(Type_getAlignOf) F(Type_visitFields) F(Cursor_getOffsetOfField) \
    F(Cursor_isBitField) F(getFieldDeclBitWidth) F(Cursor_isAnonymousRecordDecl) \
    F(getEnumDeclIntegerType) F(getEnumConstantDeclValue) F(getEnumConstantDeclUnsignedValue) \
    F(getResultType) F(getNumArgTypes) F(getArgType) F(isFunctionTypeVariadic) \
    F(getFunctionTypeCallingConv) F(getTranslationUnitTargetInfo) F(TargetInfo_getPointerWidth) \
    F(TargetInfo_dispose) F(getCursorLinkage) F(getCursorTLSKind) F(getCursorVisibility) \
    F(Cursor_getMangling) F(getLocationForOffset) F(getIncludedFile) F(getAllSkippedRanges) \
    F(disposeSourceRangeList) F(Cursor_getNumArguments) F(Cursor_getArgument) \
    F(getCursorPrettyPrinted) F(getCursorPrintingPolicy) F(PrintingPolicy_setProperty) \
    F(PrintingPolicy_dispose) F(Cursor_isMacroFunctionLike) F(getTokenSpelling) \
    F(EvalResult_getAsDouble) F(EvalResult_getAsStr) F(Cursor_getTranslationUnit) \
    F(getSpecializedCursorTemplate) F(Type_getNumTemplateArguments) \
    F(Type_getTemplateArgumentAsType) F(Cursor_getNumTemplateArguments) \
    F(Cursor_getTemplateArgumentType) \
    LIBCLANG_17_FUNCTIONS(F)
#define LIBCLANG_CXX_FUNCTIONS(F) \
    F(getOffsetOfBase) F(visitCXXBaseClasses) F(visitCXXMethods) F(isVirtualBase) \
    F(CXXMethod_isDeleted) F(CXXMethod_isDefaulted) F(CXXMethod_isExplicit) \
    F(CXXMethod_isCopyAssignmentOperator) \
    F(CXXMethod_isMoveAssignmentOperator) F(CXXMethod_isVirtual) F(CXXMethod_isPureVirtual) \
    F(CXXMethod_isStatic) F(CXXConstructor_isCopyConstructor) F(CXXConstructor_isMoveConstructor) \
    F(getCXXAccessSpecifier) F(getTemplateCursorKind) F(Type_getClassType) \
    F(Cursor_getTemplateArgumentUnsignedValue) F(getCursorDisplayName) F(getCursorUSR) \
    F(Cursor_isAnonymous) F(EnumDecl_isScoped) F(Cursor_isFunctionInlined) \
    F(Cursor_getCXXManglings) F(disposeStringSet) F(isPODType) F(getCursorAvailability) \
    F(Cursor_getVarDeclInitializer) F(Cursor_getTemplateArgumentKind) \
    F(Cursor_getTemplateArgumentValue) F(getArrayElementType) \
    F(IndexAction_create) F(IndexAction_dispose) F(indexTranslationUnit)
// clang-format on

typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define DECLARE(name) __typeof__(clang_##name) *name;
    LIBCLANG_FUNCTIONS(DECLARE)
    LIBCLANG_CXX_FUNCTIONS(DECLARE)
#undef DECLARE
} Libclang;

extern Libclang libclang;

/* May be called from any thread, any number of times. */
bool libclang_load(GError **error);

/* A copy of the string, which is released. */
char *take_string(CXString string);
char *cursor_name(CXCursor cursor);
/* An array of CXCursor. */
GArray *cursor_children(CXCursor cursor);
/* Adds the CXType of what a canonical type points to, holds as elements, returns and is passed. */
void type_add_parts(CXType type, GArray *out);
/* The same, with the contents of namespaces and of extern "C" blocks in their place. */
GArray *cursor_declarations(CXCursor cursor);

/* A visitor of fields, bases or methods that appends each to an array of CXCursor. */
enum CXVisitorResult cursor_collect(CXCursor cursor, CXClientData cursors);
/* The children of a record; or the fields of an instance, whose children libclang does not show. */
GArray *cursor_members(CXCursor record);
bool cursor_is_record(CXCursor cursor);
bool cursor_is_typedef(CXCursor cursor);
/* A member function too, but no template. */
bool cursor_is_function(CXCursor cursor);
/* An operator or a conversion, or a template of one. */
bool cursor_is_operator(CXCursor cursor);
/* A template, or anything inside one. */
bool cursor_is_templated(CXCursor cursor);

/* The last child that is an expression, or the null cursor. */
CXCursor cursor_expression(CXCursor cursor);
bool cursor_has_attribute(CXCursor declaration, enum CXCursorKind kind);
bool cursor_integer(CXCursor expression, Number *value);
/* Whether the type is spelled with a typedef that has an alignment of its own. */
bool typedef_changes_alignment(CXType type);
/* A table whose keys are allocated cursors. */
GHashTable *cursor_table_new(void);
/* Returns whether the cursor is new. */
bool cursor_table_add(GHashTable *table, CXCursor cursor);

/* A position in the text that the parser read. */
typedef struct {
    CXFile file; /* NULL for text that the preprocessor made */
    Slice text;
    size_t offset;
} Spot;

/* Where the location is written in a file; for a macro's token, where the macro is used. */
Spot spot_written(CXTranslationUnit unit, CXSourceLocation location);
/* The same, but quicker where it lies in the file of `near`: libclang searches all files for a
 * text. */
Spot spot_written_near(CXTranslationUnit unit, CXSourceLocation location, Spot near);
/* Where the token is spelled; for a macro's token, in the macro's definition. */
Spot spot_spelled(CXTranslationUnit unit, CXSourceLocation location);
/* The text from the spot to the end of its file. */
Slice spot_rest(Spot spot);
/* The last character before the spot that is not space or a line continuation. */
char spot_previous(Spot spot);

/* The declaration after macro expansion, without a body. */
char *cursor_printed(CXCursor declaration);
bool cursor_prints(CXCursor declaration, const char *text);
