/* The input is an ELF file or a static archive. */
#include "fuzz.h"

#include "baseline/writer.h"
#include "binary/reader.h"
#include "model/interface.h"
#include "model/pad_shapes.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    WINDOW_BYTES = 16
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int file = memfd_create("input", 0);
    g_assert(file >= 0 && write(file, data, size) == (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    g_autoptr(Strings) none = g_ptr_array_new();
    BinaryRequest request = {.workers = &(Workers){.jobs = 1},
                             .debug_folders = none,
                             .type_names = none,
                             .interface = true,
                             .symbol_places = true,
                             .all_types = true,
                             .local_types = true};
    g_autoptr(GError) error = NULL;
    g_autoptr(Model) model = binary_read(path, &request, &error);
    close(file);
    fuzz_expect_result_or_error(model != NULL, error);
    if (model) {
        g_autoptr(GString) text = g_string_new("");
        model_find_pads_by_shape(model, none);
        interface_settle(model);
        baseline_write(model, text);
    }
    return 0;
}

/* Changes bytes where they stand: a shifted file is refused before its DWARF is read. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    if (size <= WINDOW_BYTES)
        return LLVMFuzzerMutate(data, size, max_size);
    LLVMFuzzerMutate(data + seed % (size - WINDOW_BYTES), WINDOW_BYTES, WINDOW_BYTES);
    return size;
}
