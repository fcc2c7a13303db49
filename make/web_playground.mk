# The playground, a static page over the npm package's sources. docs/playground.md describes it.
#
#     make playground   writes it to build/playground
#     make web          that, and serves it on localhost; PORT=8000 chooses the port

PLAYGROUND := $(BUILD)/playground
PLAYGROUND_SOURCES := $(wildcard $(addprefix $(WEB)/playground/,*.* src/*.* src/*/*.*) assets/presets/* assets/art/*) \
	docs/presets.md docs/effect.schema.json
PORT ?= 8000

$(PLAYGROUND)/index.html: $(PLAYGROUND_SOURCES) $(WEB_SCRIPTS) $(WEB_TOOLS) $(addprefix $(WEB_PACKAGE)/dist/,mote.wasm mote-save.wasm)
	$(call say,PAGE) $(in_web) tsx playground/build.ts $(abspath $(PLAYGROUND) $(WEB_PACKAGE)/dist)

.PHONY: playground web
playground: $(PLAYGROUND)/index.html

web: playground
	@$(in_web) tsx playground/serve.ts $(abspath $(PLAYGROUND)) $(PORT)

WEB_LINTED += playground
smoke-web check-web: playground
