# mote for LÖVE, and the description of the public interface that it is generated from. See docs/love.md.
#
#     make love          mote.lua, the core as a shared library, and the example: run `love build/love`
#     make check-love    its tests, which need love and xvfb-run
#     make lint-love     luacheck, and lua-language-server's type check if that is installed
#     make bench-love    its speed beside LÖVE's own particles
#     make interface     build/interface.json alone, for other bindings

LOVE_LIBRARY := $(if $(filter Darwin,$(shell uname)),libmote_core.dylib,$(if $(filter Windows_NT,$(OS)),mote_core.dll,libmote_core.so))
LOVE_GAMES = love love-tests love-bench
love_game = $(addprefix $(BUILD)/$(1)/,main.lua conf.lua fx.mote mote.lua $(LOVE_LIBRARY))
LOVE_EXAMPLE_EFFECTS = $(patsubst %,assets/presets/%.json,coins explosion fireball impact shockwave thruster wisp)

$(BUILD)/interface.json: tools/describe.py $(wildcard include/mote/*.h)
	$(call say,GEN) python3 $< $(addprefix include/mote/,mote.h load.h gl.h sdl.h) >$@

$(LOVE_GAMES:%=$(BUILD)/%/mote.lua): ports/love/generate.py $(BUILD)/interface.json ports/love/mote.lua
	$(call say,GEN) python3 $^ >$@

$(LOVE_GAMES:%=$(BUILD)/%/$(LOVE_LIBRARY)): $(call objects_of,$(CORE_SOURCES) $(GL_SOURCES))
	$(call say,LINK) $(CC) -shared -s $(LINK_FLAGS) $^ -lm -o $@

$(BUILD)/love/main.lua: ports/love/example/main.lua
$(BUILD)/love-tests/main.lua: ports/love/tests/main.lua
$(BUILD)/love-bench/main.lua: ports/love/bench/main.lua
$(LOVE_GAMES:%=$(BUILD)/%/conf.lua): ports/love/conf.lua
$(foreach game,$(LOVE_GAMES),$(BUILD)/$(game)/main.lua $(BUILD)/$(game)/conf.lua):
	$(call say,COPY) cp $^ $@

$(BUILD)/love/fx.mote: $(LOVE_EXAMPLE_EFFECTS) $(wildcard assets/art/*)
$(BUILD)/love-tests/fx.mote: $(LOVE_EXAMPLE_EFFECTS) $(wildcard assets/art/* ports/love/tests/effects/*) assets/presets/magic-circle.json
$(BUILD)/love-bench/fx.mote: ports/love/bench/fountain.json
$(LOVE_GAMES:%=$(BUILD)/%/fx.mote): $(BUILD)/mote
	$(call say,PACK) $(BUILD)/mote convert $(filter-out assets/art/% $(BUILD)/mote,$^) -o $@

.PHONY: interface love check-love lint-love bench-love
interface: $(BUILD)/interface.json

love: $(call love_game,love)

check-love: $(call love_game,love-tests)
	@timeout 120 xvfb-run -a love $(BUILD)/love-tests $(BUILD)/mote

lint-love:
	@$(MAKE) lint-scripts FILES=ports/love
	@cd ports/love && luacheck --quiet .
	@$(if $(shell command -v lua-language-server),lua-language-server --check ports/love --logpath $(abspath $(BUILD))/luals,echo "Types were not checked: there is no lua-language-server.")

# GALLIUM_NOOP makes Mesa drop what it is asked to draw, which leaves the work on the CPU.
bench-love: $(call love_game,love-bench)
	@GALLIUM_NOOP=1 timeout 120 xvfb-run -a love $(BUILD)/love-bench
