# Installing and packing. The program holds all its data, so a prefix may move afterwards.
PREFIX ?= /usr/local
ZSH_FUNCTIONS ?= $(PREFIX)/share/zsh/site-functions

# A target's first short name, or its own where it has none.
TARGET_NAMES = $(shell awk -F '[^a-z0-9_-]+' '/^  [a-z]/ || /^abis:/ { print name; name = $$2 } \
  /^    names:/ { name = $$3 } /^abis:/ { exit }' abi/targets.yaml)
FILL_IN = sed -e 's/@VERSION@/$(VERSION)/' -e 's/@TARGETS@/$(TARGET_NAMES)/'
FILLED_IN := $(addprefix $(BUILD)/abicheck.,1 bash zsh)

# A path as one word of the shell, whatever it holds.
quoted = '$(subst ','\'',$(1))'
INSTALLED = $(call quoted,$(DESTDIR)$(PREFIX))
INSTALLED_ZSH = $(call quoted,$(DESTDIR)$(ZSH_FUNCTIONS))/_abicheck

.PHONY: install uninstall dist deb staged-deb

$(BUILD)/abicheck.1: packaging/abicheck.1 scripts/make-manual $(BUILD)/abicheck
	scripts/make-manual $(BUILD)/abicheck >$@.commands
	$(FILL_IN) -e '/@COMMANDS@/{r $@.commands' -e 'd}' $< >$@

$(BUILD)/abicheck.bash $(BUILD)/abicheck.zsh: $(BUILD)/%: packaging/% $(BUILD)/abicheck
	$(FILL_IN) $< >$@

install: all $(FILLED_IN) ## Install below PREFIX (/usr/local), staged in DESTDIR if that is set
	install -D $(BUILD)/abicheck $(INSTALLED)/bin/abicheck
	install -Dm644 $(BUILD)/abicheck.1 $(INSTALLED)/share/man/man1/abicheck.1
	install -Dm644 $(BUILD)/abicheck.bash $(INSTALLED)/share/bash-completion/completions/abicheck
	install -Dm644 $(BUILD)/abicheck.zsh $(INSTALLED_ZSH)
	install -Dm644 -t $(INSTALLED)/share/abicheck abi/*.yaml abi/*.json
	install -Dm644 -t $(INSTALLED)/share/doc/abicheck README.md CHANGELOG.md
	install -Dm644 -t $(INSTALLED)/share/doc/abicheck/docs docs/*

uninstall: ## Remove what install put below PREFIX
	rm -f $(INSTALLED)/bin/abicheck $(INSTALLED)/share/man/man1/abicheck.1 \
	  $(INSTALLED)/share/bash-completion/completions/abicheck $(INSTALLED_ZSH)
	rm -rf $(INSTALLED)/share/abicheck $(INSTALLED)/share/doc/abicheck

dist: ## Pack the last commit as build/abicheck-VERSION.tar.gz
	@test -e .git || { echo "error: make dist packs a commit; run it in a git checkout" >&2; exit 1; }
	@git diff --quiet HEAD || echo "warning: changes that are not committed are left out" >&2
	@mkdir -p $(BUILD)
	git archive --prefix=abicheck-$(VERSION)/ -o $(BUILD)/abicheck-$(VERSION).tar.gz HEAD

deb: ## Build a Debian package in build/; installs what is missing
	@LLVM=$(LLVM) scripts/install-deps deb
	@rm -rf $(BUILD)/deb
	@$(MAKE) $(PARALLEL) -s staged-deb DESTDIR=$(BUILD)/deb PREFIX=/usr \
	  ZSH_FUNCTIONS=/usr/share/zsh/vendor-completions

staged-deb: install
	@scripts/make-deb $(DESTDIR) $(VERSION) $(FOUND_LIBRARY) $(FOUND_BUILTINS)/stddef.h
