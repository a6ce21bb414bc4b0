#include "binary/content.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/slice.h"
#include "base/words.h"

#include <ar.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    SNIFF_BYTES = 1024
};

bool text_is_linker_script(const char *text)
{
    return text_matches(text, "\\b(GROUP|INPUT|OUTPUT_FORMAT)\\s*\\(");
}

static const char *unsupported_kind(const char *path, const char *bytes, size_t length)
{
    static const struct {
        const char *magic, *kind;
    } kinds[] = {
        {"\xCF\xFA\xED\xFE", "a Mach-O file"},
        {"\xCE\xFA\xED\xFE", "a Mach-O file"},
        {"\xFE\xED\xFA", "a Mach-O file"},
        {"\xCA\xFE\xBA\xBE", "a universal Mach-O file"},
        {"BC\xC0\xDE", "LLVM bitcode; give the linked library instead"},

        {"\x1F\x8B", "compressed with gzip; unpack it first"},
        {"\xFD"
         "7zXZ",
         "compressed with xz; unpack it first"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_prefix(bytes, kinds[i].magic))
            return kinds[i].kind;
    if (strlen(bytes) < length && !text_is_utf16(bytes))
        return g_str_has_prefix(bytes, "MZ") ? "a Windows PE file"
                                             : "a binary file that is not ELF";
    if (!text_matches(path, "\\.(so(\\.[0-9]+)*|a|o|la|dll|exe|dylib|debug)$"))
        return NULL;
    if (text_is_linker_script(bytes))
        return "a linker script; give the library that it names";
    return length == 0                     ? "an empty file"
           : g_str_has_suffix(path, ".la") ? "a libtool archive; give the library in .libs"
                                           : "text, not an ELF file";
}

Content file_content(const char *path, GError **error)
{
    char bytes[SNIFF_BYTES + 1] = {0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t length = descriptor < 0 ? -1 : pread(descriptor, bytes, SNIFF_BYTES, 0);
    int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    if (length < 0) {
        fail(error, "%s: %s", path, cause == ESPIPE ? "not a regular file" : g_strerror(cause));
        return CONTENT_UNSUPPORTED;
    }
    if (g_str_has_prefix(bytes, ELFMAG))
        return CONTENT_ELF;
    if (g_str_has_prefix(bytes, ARMAG) || g_str_has_prefix(bytes, THIN_MAGIC))
        return CONTENT_ARCHIVE;
    const char *kind = unsupported_kind(path, bytes, (size_t)length);
    if (kind)
        fail_with(error, ERROR_UNSUPPORTED,
                  "%s: not supported: it is %s\n  abicheck reads C headers, build trees, ELF files "
                  "and its own baselines",
                  path, kind);
    return kind ? CONTENT_UNSUPPORTED : CONTENT_TEXT;
}
