# Generated types, held against gcc. docs/accuracy.md describes the method.
SOAK_SOURCES := $(sort $(wildcard tests/generated/*.c))
COUNT ?= 100000
SEED ?= 1

.PHONY: soak

$(BUILD)/soak: $(SOAK_SOURCES:%.c=$(BUILD)/%.o)
	$(CC) -o $@ $^ $(shell pkg-config --libs glib-2.0 jansson)

$(BUILD)/quick-tests: $(BUILD)/tests/generated/generator.o | $(BUILD)/soak

soak: ## Hold COUNT=100000 generated types a target against gcc, from SEED=1; installs what is missing
	@$(INSTALL_DEPS) test
	@$(MAKE) $(PARALLEL) -s all $(BUILD)/soak
	PATH="$(abspath $(BUILD)):$$PATH" $(BUILD)/soak --count $(COUNT) --seed $(SEED)
