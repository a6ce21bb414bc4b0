# Make reads this after a Makefile of Automake's, and prints what that says, a line for each fact. A
# program or library X has X_OBJECTS, and its own X_CFLAGS replace AM_CFLAGS.
abicheck_own = $(if $(filter undefined,$(origin $(1)_$(2))),$(AM_$(2)),$($(1)_$(2)))
abicheck_command = $($(2)) $(DEFS) $(DEFAULT_INCLUDES) $(INCLUDES) \
  $(call abicheck_own,$(1),CPPFLAGS) $(CPPFLAGS) $(call abicheck_own,$(1),$(3)) $($(3))
abicheck_named = $(sort $(filter-out am_% EXTRA_%,$(filter %_$(1),$(.VARIABLES))))
abicheck_strip = $(patsubst nobase_%,%,$(patsubst dist_%,%,$(patsubst nodist_%,%,$(1))))
# The folder that a variable such as nobase_dist_include_HEADERS is installed in.
abicheck_folder = $($(patsubst %_$(2),%,$(call abicheck_strip,$(call abicheck_strip,$(1))))dir)

$(info @begin $(am__cd)$(DIST_COMMON))
$(info @srcdir $(srcdir))
$(foreach kind,LTLIBRARIES LIBRARIES,$(foreach list,$(call abicheck_named,$(kind)), \
  $(if $(filter check_%,$(list)),,$(foreach file,$($(list)), \
    $(info @library $(file) $(call abicheck_folder,$(list),$(kind)))))))
$(info @built $(foreach kind,LTLIBRARIES LIBRARIES PROGRAMS,$(foreach list,$(call abicheck_named,$(kind)),$($(list)))))
$(foreach x,$(patsubst %_OBJECTS,%,$(filter-out dist_% nodist_%,$(call abicheck_named,OBJECTS))), \
  $(if $(strip $($(x)_SOURCES) $(dist_$(x)_SOURCES) $(nodist_$(x)_SOURCES)), \
    $(info @product $(x)) \
    $(info @c $(call abicheck_command,$(x),CC,CFLAGS)) \
    $(info @c++ $(call abicheck_command,$(x),CXX,CXXFLAGS)) \
    $(info @sources $($(x)_SOURCES) $(dist_$(x)_SOURCES) $(nodist_$(x)_SOURCES))) \
  $(info @link $(x) $(call abicheck_own,$(x),LDFLAGS) $(LDFLAGS) $($(x)_OBJECTS) $($(x)_LIBADD) $(LIBS) \
    $($(x)_SOURCES) $(dist_$(x)_SOURCES) $(nodist_$(x)_SOURCES)))
$(foreach kind,HEADERS DATA,$(foreach list,$(call abicheck_named,$(kind)), \
  $(if $(call abicheck_folder,$(list),$(kind)), \
    $(info @destination $(call abicheck_folder,$(list),$(kind))) \
    $(info @$(if $(findstring nobase_,$(list)),nobase,files) $(patsubst $(srcdir)/%,%,$($(list)))))))
$(info @first $(BUILT_SOURCES))
$(info @subfolders $(SUBDIRS))
$(info @end)

.PHONY: abicheck-nothing
abicheck-nothing: ;
