# The core, bundles and the GL renderer as two files. See docs/building.md.
#
#     make amalgamation          writes mote.c and mote.h into $(BUILD)/amalgamation
#     make check/amalgamation    checks the pinned hash, with mote.c compiled as a user would: set CC for another compiler
#     make macos                 compiles and links them for macOS, with zig cc

AMALGAMATION = $(BUILD)/amalgamation
USER_CFLAGS ?= -O2

.PHONY: amalgamation check/amalgamation macos
amalgamation: $(AMALGAMATION)/mote.c

$(AMALGAMATION)/mote.c: tools/amalgamate.py $(BUILD)/generated/shaders.h $(CORE_SOURCES) $(GL_SOURCES) LICENSE \
		$(wildcard include/mote/*.h src/*/*.h src/*/*/*.h src/*/*.def src/*/*/*.def)
	$(call say,GEN) python3 $< $(@D) $(BUILD)/generated $(CORE_SOURCES) $(GL_SOURCES)

# No flag here changes the code, but for the optimisation.
$(BUILD)/two-files/mote.o: $(AMALGAMATION)/mote.c
	$(call say,CC) $(CC) $(USER_CFLAGS) -Wall -Wextra $(if $(WERROR),-Werror) -c $< -o $@

$(BUILD)/two-files/pinned-hash: $(call objects_of,$(call sources_in,tests/portable)) $(BUILD)/two-files/mote.o
	$(call say,LINK) $(CC) $(LINK_FLAGS) $^ -lm -o $@

check/amalgamation: $(BUILD)/two-files/pinned-hash
	@$(EMULATOR) $<

macos: $(AMALGAMATION)/mote.c
	for cpu in aarch64 x86_64; do \
		zig cc -target $$cpu-macos $(USER_CFLAGS) -Wall -Wextra -Werror -shared $< -o $(BUILD)/libmote-$$cpu.dylib || exit; \
	done
