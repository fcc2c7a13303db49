# `make run` and `make test` start from nothing: they install what is missing, then build on every core.
# They start make afresh, so that it sees the new packages.

ALL_CORES = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

.PHONY: run test
run:
	@tools/setup libraries command
	@$(MAKE) $(ALL_CORES) $(BUILD)/mote
	$(BUILD)/mote $(if $(FILE),"$(FILE)")

test:
	@tools/setup libraries command tests
	@$(MAKE) $(ALL_CORES) --keep-going all check $(if $(PLAYS_EXAMPLES),check-examples)

# Other targets install nothing, but say what they lack.
.PHONY: has-libraries has-command
has-libraries: NEEDED = $(LIBRARY_PACKAGES)
has-command: NEEDED = $(TOOL_PACKAGES)
has-command: ALSO = && command -v glad >/dev/null
has-libraries has-command: has-%:
	@$(PKG_CONFIG) --print-errors --short-errors --exists $(NEEDED) $(ALSO) || \
		{ echo 'Packages are missing. `tools/setup $(sort libraries $*)` installs or lists them.' >&2; exit 1; }

$(LIBRARY_OBJECTS): | has-libraries
$(TOOL_OBJECTS) $(BUILD)/generated/glad/gl.h: | has-command
