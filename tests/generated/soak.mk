# Generated types, held against gcc. docs/accuracy.md describes the method.
SOAK_SOURCES := $(sort $(wildcard tests/generated/*.c))
COUNT ?= 100000
CLASSES ?= 20000
CHANGES ?= 10000
TREES ?= 20000
SEED ?= 1
CLIENT_SOURCES := $(sort $(wildcard tests/clients/*.c))

.PHONY: soak soak-trees

$(BUILD)/soak: $(SOAK_SOURCES:%.c=$(BUILD)/%.o)
$(BUILD)/clients: $(CLIENT_SOURCES:%.c=$(BUILD)/%.o)
$(BUILD)/soak $(BUILD)/clients:
	$(CC) -o $@ $^ $(shell $(PKG_CONFIG) --libs glib-2.0 jansson)

$(BUILD)/quick-tests: $(BUILD)/tests/generated/generator.o | $(BUILD)/soak $(BUILD)/clients

$(BUILD)/real-tests: | $(BUILD)/soak

soak: ## Hold COUNT=100000 types and CLASSES=20000 hierarchies against gcc, and CHANGES=10000 against programs, from SEED=1
	@$(INSTALL_DEPS) soak
	@$(MAKE) $(PARALLEL) -s all $(BUILD)/soak $(BUILD)/clients
	PATH="$(abspath $(BUILD)):$$PATH" $(BUILD)/soak --count $(COUNT) --seed $(SEED)
	PATH="$(abspath $(BUILD)):$$PATH" $(BUILD)/soak --classes --count $(CLASSES) --seed $(SEED)
	PATH="$(abspath $(BUILD)):$$PATH:$$(scripts/fetch-conda zig=0.15.2)/bin" $(BUILD)/soak --zig --count $(CLASSES) --seed $(SEED)
	PATH="$(abspath $(BUILD)):$$PATH"; set -e; \
	  $(BUILD)/clients $(CHANGES) $(SEED) x86_64-linux-gnu; \
	  $(BUILD)/clients $(CHANGES) $(SEED) i686-linux-gnu qemu-i386; \
	  $(BUILD)/clients $(CHANGES) $(SEED) arm-linux-gnueabihf qemu-arm

soak-trees: ## Hold `check` on TREES=20000 generated build trees against gcc, from SEED=1
	@$(INSTALL_DEPS) test
	@$(MAKE) $(PARALLEL) -s all $(BUILD)/soak
	PATH="$(abspath $(BUILD)):$$PATH" $(BUILD)/soak --trees --count $(TREES) --seed $(SEED) \
	  $(if $(filter 1% 20,$(word 1,$(FOUND))),--c-only)
