# Every make of a dry run reads this first. It deals with what follows from nothing being made.

# A rule may make a file and then start make again to use it, which would never end. So a make that
# is twice above itself starts no other. Once is usual, where a Makefile hands over to its neighbour.
abicheck_space := $(subst x, ,x)
abicheck_here := $(subst %,_,$(subst $(abicheck_space),_,$(CURDIR):$(MAKECMDGOALS)))
abicheck_above := $(filter $(abicheck_here),$(ABICHECK_MAKES))
export ABICHECK_MAKES := $(ABICHECK_MAKES) $(abicheck_here)
ifneq ($(word 2,$(abicheck_above)),)
override MAKE := :
endif
$(if $(word 3,$(abicheck_above)),$(error it starts itself without end))

# A library that another folder would have made by now is missing.
abicheck_is_compiled = $(filter %.a %.so %.la %.o %.lo,$@)$(findstring .so.,$@)
.DEFAULT:
	$(if $(abicheck_is_compiled),@:,+@echo "no rule to make $@" >&2; exit 1)

MAKEFILE_LIST :=
