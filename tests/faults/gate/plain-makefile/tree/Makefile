-include made.mk
all:
	$(MAKE) -C src
made.mk:
	touch $@
