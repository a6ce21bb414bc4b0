# Old C++ programs, run against changed libraries. docs/accuracy.md describes the method.
CXX_CHANGES ?= 2000

.PHONY: soak-cxx

$(BUILD)/cxx-clients: $(CXX_CLIENT_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/tests/clients/trial.o
	$(CC) -o $@ $^ $(shell $(PKG_CONFIG) --libs glib-2.0 jansson)

# What the header reader must do with C++ depends on the version of libclang.
$(BUILD)/tests/clients/cxx/main.o: $(BUILD)/flags
$(BUILD)/tests/clients/cxx/main.o tidy/tests/clients/cxx/main.c: \
  TEST_FLAGS += $(filter -DABICHECK_LLVM=%,$(SRC_FLAGS))

$(BUILD)/quick-tests: | $(BUILD)/cxx-clients

soak: soak-cxx

soak-cxx: ## Only the C++ part of soak: CXX_CHANGES=2000 against programs, from SEED=1
	@$(INSTALL_DEPS) soak
	@$(MAKE) $(PARALLEL) -s all $(BUILD)/cxx-clients
	PATH="$(abspath $(BUILD)):$$PATH"; set -e; \
	  $(BUILD)/cxx-clients $(CXX_CHANGES) $(SEED) x86_64-linux-gnu; \
	  $(BUILD)/cxx-clients $(CXX_CHANGES) $(SEED) i686-linux-gnu qemu-i386; \
	  $(BUILD)/cxx-clients $(CXX_CHANGES) $(SEED) arm-linux-gnueabihf qemu-arm
