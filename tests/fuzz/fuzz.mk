# Fuzzing, and the tests under sanitizers. docs/robustness.md describes them.
FUZZ_TIDY := $(addprefix tidy/,$(wildcard tests/fuzz/*.c))
FUZZ_SCRIPTS := $(addprefix tests/fuzz/,run seed sanitized)
FUZZ_NAMES := baseline contract database dwarf names overlay package preprocessor
FUZZ_CHOSEN = $(or $(ONLY),$(FUZZ_NAMES))
SECONDS ?= 600

ASAN_FLAGS := -fsanitize=address,undefined -fno-sanitize-recover=all -DARENA_BLOCK_BYTES=8

# $(call sanitized_make,FOLDER,FLAGS) builds with these flags in a folder of its own.
sanitized_make = $(MAKE) $(PARALLEL) -s BUILD=$(BUILD)/$(1) CC=clang-14 \
  CFLAGS='-O1 -g -fno-omit-frame-pointer -Wno-string-concatenation $(2)' \
  LDFLAGS='-Wl,--wrap=g_intern_string,--wrap=g_dir_make_tmp tests/fuzz/libraries.c'

.PHONY: fuzz test-asan test-tsan $(FUZZ_TIDY)

fuzz: ## Fuzz each reader, or those in ONLY="dwarf overlay", for SECONDS=600; installs what is missing
	@$(INSTALL_DEPS) sanitize
	@$(MAKE) $(PARALLEL) -s all
	@+$(call sanitized_make,fuzz,$(ASAN_FLAGS) -fsanitize=fuzzer-no-link) \
	  $(FUZZ_CHOSEN:%=$(BUILD)/fuzz/fuzz-%)
	@tests/fuzz/run $(BUILD) $(SECONDS) $(FUZZ_CHOSEN)

$(FUZZ_NAMES:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: tests/fuzz/%.c tests/fuzz/fuzz.c tests/fuzz/fuzz.h \
    $(filter-out $(addprefix $(BUILD)/src/,cli/% run/% report/%),$(OBJECTS))
	$(CC) @$(BUILD)/flags -Wall -Wextra -fsanitize=fuzzer $(LDFLAGS) -o $@ $(filter-out %.h,$^) \
	  $(SRC_LIBS)

test-asan: ## Run the tests, or ONLY='suite/*', under ASan and UBSan; installs what is missing
	@$(INSTALL_DEPS) sanitize
	@$(MAKE) $(PARALLEL) -s $(BUILD)/quick-tests
	@+$(call sanitized_make,asan,$(ASAN_FLAGS)) all
	@tests/fuzz/sanitized $(BUILD)/asan $(BUILD)/quick-tests '$(or $(ONLY),*)'

test-tsan: ## Run the tests of parallel work, or ONLY='suite/*', under TSan; installs what is missing
	@$(INSTALL_DEPS) sanitize
	@$(MAKE) $(PARALLEL) -s $(BUILD)/quick-tests
	@+$(call sanitized_make,tsan,-fsanitize=thread) all
	@tests/fuzz/sanitized $(BUILD)/tsan $(BUILD)/quick-tests '$(or $(ONLY),threads/*)'

$(FUZZ_TIDY): tidy/%:
	@clang-tidy-14 --quiet $* -- $(SRC_FLAGS) -fno-caret-diagnostics
