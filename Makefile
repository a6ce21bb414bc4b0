VERSION := 0.1.0
# Not from the environment, where conda's compilers put the name of the machine.
BUILD := build

# docs/install.md describes the variables that choose a libclang. A failed search is reported when
# something is compiled, so that the other goals work without it.
FIND_LIBCLANG := $(foreach name,LLVM LLVM_DIR LLVM_CONFIG LIBCLANG CLANG_INCLUDE CONDA_PREFIX, \
  $(name)='$($(name))') scripts/find-libclang
FOUND := $(shell $(FIND_LIBCLANG) 2>/dev/null)
LLVM_FLAG := -DABICHECK_LLVM=$(word 1,$(FOUND))
FOUND_INTERFACE := $(word 2,$(FOUND))
FOUND_LIBRARY := $(word 3,$(FOUND))
FOUND_BUILTINS := $(word 4,$(FOUND))

PKG_CONFIG ?= $(if $(shell command -v pkgconf),pkgconf,pkg-config)

PACKAGES := glib-2.0 jansson yaml-0.1 libdw libelf libdeflate libzstd libarchive libpkgconf
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
SRC_FLAGS = -std=c11 -D_GNU_SOURCE -Isrc $(addprefix -isystem ,$(filter-out /usr/include,$(FOUND_INTERFACE))) \
  $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES))) \
  -DABICHECK_VERSION='"$(VERSION)"' -DABICHECK_HOST='"$(shell scripts/name-host $(CC))"' \
  $(LLVM_FLAG) -DABICHECK_LIBCLANG='"$(FOUND_LIBRARY)"' -DABICHECK_CLANG_INCLUDE='"$(FOUND_BUILTINS)"'
SRC_LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -pthread -ldl -l:libstdc++.so.6

SOURCES := $(sort $(shell find src -name '*.c'))
SHIPPED := $(sort $(wildcard abi/* src/report/*.css src/report/*.js $(addprefix src/buildtree/*.,cmake mk bash)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/shipped.o

TEST_PACKAGES := criterion glib-2.0 jansson
TEST_FLAGS = -std=c11 -D_GNU_SOURCE -Itests $(LLVM_FLAG) \
  $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(TEST_PACKAGES)))
SUPPORT_SOURCES := $(sort $(wildcard tests/support/*.c))
QUICK_SOURCES := $(sort $(filter-out $(addprefix tests/,support/% real/% generated/% clients/% fuzz/%), \
  $(wildcard tests/*/*.c)))
REAL_SOURCES := $(sort $(wildcard tests/real/*.c))
CXX_CLIENT_SOURCES := $(sort $(wildcard tests/clients/cxx/*.c))
TEST_SOURCES := $(SUPPORT_SOURCES) $(QUICK_SOURCES) $(REAL_SOURCES) $(wildcard tests/generated/*.c tests/clients/*.c) \
  $(CXX_CLIENT_SOURCES)

FORMATTED = $(shell find src tests -name '*.[ch]' -not -path 'tests/diff/cases/*' -not -path 'tests/faults/*/*')
SCRIPTS = $(filter-out scripts/survey,$(shell find scripts -type f)) .ci/run packaging/abicheck.bash $(wildcard src/*/*.bash) tests/faults/build-libraries $(FUZZ_SCRIPTS)
TIDY_TARGETS := $(addprefix tidy/,$(SOURCES) $(TEST_SOURCES))

ABICHECK_REAL ?= build/real
export ABICHECK_REAL

# Goals that install go on in a second make, which sees the new packages and uses every core.
INSTALL_DEPS = $(if $(shell command -v apt-get),LLVM=$(LLVM) scripts/install-deps,$(ADVISE_DEPS))
ADVISE_DEPS = echo "note: without apt, nothing is installed for you"; scripts/advise-deps
PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

.PHONY: all demo test test-real lint format bench survey clean help libraries
.PHONY: lint-format lint-scripts lint-includes lint-warnings $(TIDY_TARGETS)
.DELETE_ON_ERROR:

all: $(BUILD)/abicheck ## Build build/abicheck; installs nothing

$(BUILD)/abicheck: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(SRC_LIBS)

$(BUILD)/src/%.o: src/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) @$(BUILD)/flags $(WARNINGS) -MMD -MP -c -o $@ $<

$(BUILD)/shipped.o: scripts/embed $(SHIPPED) $(BUILD)/flags
	scripts/embed $(SHIPPED) >$(BUILD)/shipped.c
	$(CC) @$(BUILD)/flags -c -o $@ $(BUILD)/shipped.c

# $(call require,PACKAGES,GROUP) fails with advice unless pkg-config knows them all.
require = $(PKG_CONFIG) --print-errors --short-errors --exists $(1) || \
  { echo "error: a library is missing" >&2; scripts/advise-deps $(2) >&2; exit 1; }

libraries:
	@{ $(FIND_LIBCLANG) && scripts/name-host $(CC); } >/dev/null || { scripts/advise-deps build >&2; exit 1; }
	@$(call require,$(PACKAGES),build)

# Rewritten only when the flags change, so that another LLVM or CFLAGS rebuilds everything.
$(BUILD)/flags: libraries
	@mkdir -p $(@D)
	@printf '%s\n' $(SRC_FLAGS) $(CPPFLAGS) $(CFLAGS) | sed 's/"/\\"/g' >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/tests/support/cxx.o $(BUILD)/tests/support/faults.o: $(BUILD)/flags
$(BUILD)/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) -g -Wall -Wextra -MMD -MP -c -o $@ $<

$(BUILD)/quick-tests: $(QUICK_SOURCES:%.c=$(BUILD)/%.o)
$(BUILD)/real-tests: $(REAL_SOURCES:%.c=$(BUILD)/%.o)
$(BUILD)/quick-tests $(BUILD)/real-tests: $(SUPPORT_SOURCES:%.c=$(BUILD)/%.o)
	$(CC) -o $@ $^ $(shell $(PKG_CONFIG) --libs $(TEST_PACKAGES))

# The tests of planted faults show with this program that they depend on the ledger.
$(BUILD)/quick-tests: | $(BUILD)/abicheck-without-ledger
$(BUILD)/abicheck-without-ledger: $(OBJECTS) tests/model/switch/ledger_off.c
	$(CC) -Wl,--wrap=ledger_report,--wrap=ledger_is_clear -o $@ $^ $(SRC_LIBS)

demo: ## Check Open MPI's headers and catch a 32-bit overflow; installs what is missing
	@$(INSTALL_DEPS) demo
	@$(MAKE) $(PARALLEL) -s all
	@scripts/demo $(BUILD)/abicheck

test: ## Run the tests, or those matching ONLY='suite/*'; installs what is missing
	@$(INSTALL_DEPS) test
	@$(call require,$(TEST_PACKAGES),test)
	@$(MAKE) $(PARALLEL) -s all $(BUILD)/quick-tests
	$(BUILD)/quick-tests $(if $(ONLY),--filter '$(ONLY)')

test-real: ## Run the slow tests on downloaded sources, cached in ABICHECK_REAL (build/real)
	@$(INSTALL_DEPS) real
	@$(MAKE) $(PARALLEL) -s all $(BUILD)/real-tests
	$(BUILD)/real-tests --jobs 1 $(if $(ONLY),--filter '$(ONLY)')

lint: ## Check formatting, scripts, includes, warnings and clang-tidy
	@$(INSTALL_DEPS) lint
	@$(MAKE) $(PARALLEL) -k -O lint-format lint-scripts lint-includes lint-warnings $(TIDY_TARGETS) $(FUZZ_TIDY)

lint-format:
	@clang-format-14 --dry-run --Werror $(FORMATTED)

lint-scripts:
	@shellcheck $(SCRIPTS)

lint-includes:
	@scripts/check-includes src

# A full build, because some warnings come only from the optimiser.
lint-warnings:
	@$(MAKE) -s BUILD=$(BUILD)/lint CFLAGS='-O2 -Werror' all

$(filter tidy/src/%,$(TIDY_TARGETS)): TIDY_FLAGS = $(SRC_FLAGS)
$(filter tidy/tests/%,$(TIDY_TARGETS)): TIDY_FLAGS = $(TEST_FLAGS)
$(TIDY_TARGETS): tidy/%:
	@clang-tidy-14 --quiet $* -- $(TIDY_FLAGS) -fno-caret-diagnostics

format: ## Format the C code in place
	clang-format-14 -i $(FORMATTED)

bench: ## Time abicheck beside its peers, or only in ONLY="binaries headers"; installs what is missing
	@$(INSTALL_DEPS) bench
	@$(MAKE) $(PARALLEL) -s all
	@scripts/bench $(BUILD)/abicheck $(ONLY)

survey: ## Compare 190 Debian libraries from release to release; SURVEY="c|c++ COUNT SKIP" takes others
	@$(INSTALL_DEPS) real
	@$(MAKE) $(PARALLEL) -s all
	@scripts/survey $(BUILD)/abicheck $(SURVEY)

include packaging/install.mk
include tests/fuzz/fuzz.mk

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' $(filter-out %.d,$(MAKEFILE_LIST))

clean: ## Remove what was built
	rm -rf $(BUILD)

include tests/generated/soak.mk
include tests/clients/clients.mk
-include $(OBJECTS:.o=.d) $(TEST_SOURCES:%.c=$(BUILD)/%.d)
