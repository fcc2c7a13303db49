# The npm package, from the same C. docs/web.md describes it; `tools/setup web` installs its tools.
#
#     make npm          writes build/npm/mote-particles-VERSION.tgz, and its files to build/npm/package
#     make lint-web     ESLint, Prettier and tsc
#     make smoke-web    those, and the first tests of the tarball in Chromium
#     make check-web    all the tests
#     make check-web-folder FOLDER=...    compares every effect in a folder with the command
#     make bench-web    the benchmark

WEB := ports/web
WEB_BUILD := $(BUILD)/npm
WEB_PACKAGE := $(WEB_BUILD)/package
WEB_TARBALL := $(WEB_BUILD)/mote-particles-$(VERSION).tgz
WEB_TOOLS := $(WEB)/node_modules/.installed.json

# ---- WebAssembly

# The files of $(WEB)/native stand in for these, and for cJSON, expat and zlib, whose headers suit any system.
WEB_REPLACED := src/formats/file/platform.c src/formats/image/stb.c src/formats/image/webp.c
WEB_HEADERS := $(addprefix $(WEB_BUILD)/headers/,cjson expat.h expat_external.h zlib.h zconf.h)
WEB_OWN_SOURCES := $(call sources_in,$(WEB)/native)
web_objects_of = $(patsubst %.c,$(WEB_BUILD)/%.o,$(1))
WEB_OBJECTS := $(call web_objects_of,$(filter-out $(WEB_REPLACED),$(LIBRARY_SOURCES)) tools/bake/timing.c $(WEB_OWN_SOURCES))

WEB_CC = clang --target=wasm32-wasi -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint
WEB_INCLUDES = -Isrc -Itools -isystem $(WEB_BUILD)/headers
WEB_OPTIMIZATION = -Oz -flto
$(call web_objects_of,src/kernels/scalar.c $(WEB)/native/records.c): C_WARNINGS += -Wno-unused-function
# Nearly all of a frame is spent here.
$(call web_objects_of,$(WEB)/native/records.c): WEB_OPTIMIZATION = -O2 -flto
$(call web_objects_of,src/kernels/wasm_simd.c): WEB_OPTIMIZATION = -Os -flto

$(WEB_HEADERS):
	$(call say,LN) ln -sf /usr/include/$(@F) $@

# Comments and indentation are left out of the shaders. Lines keep their numbers.
$(WEB_BUILD)/headers/shaders.h: $(sort $(wildcard shaders/*))
	$(call say,EMBED) for file in $^; do echo "static const char $$(basename $$file | tr . _)[] = {"; \
		sed 's| *//.*||; s/^ *//; /^#/!s/ *\([=,;:?*/<>{}()]\) */\1/g' $$file | \
		od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; done >$@

$(WEB_BUILD)/%.o: %.c | $(WEB_HEADERS) $(WEB_BUILD)/headers/shaders.h
	$(call say,WASM) $(WEB_CC) -std=c11 $(EXACT_MATHS) -fvisibility=hidden -DMOTE_SMALL -DNDEBUG -Iinclude $(WEB_INCLUDES) \
		$(C_WARNINGS) -Wno-missing-prototypes $(WEB_OPTIMIZATION) -MD -MP -c $< -o $@

# The functions that these interfaces of exports.ts declare.
web_exports = $(shell sed -nE '/^export interface ($(1))Exports/,/^}/s/^    ([a-z]\w+)[^:[:alnum:]_].*/-Wl,--export=\1/p' $(WEB)/src/exports.ts)
$(WEB_BUILD)/mote.wasm: EXPORTS = $(call web_exports,Load|Play)
$(WEB_BUILD)/mote-save.wasm: EXPORTS = $(call web_exports,Load|Save)

# What is undefined is imported. Addresses stay below 2 GiB, where JavaScript reads them as they are.
$(WEB_BUILD)/%.wasm: $(WEB_OBJECTS) $(WEB)/src/exports.ts
	$(call say,LINK) $(WEB_CC) -flto -mexec-model=reactor $(WEB_OBJECTS) $(EXPORTS) -o $@ \
		-Wl,--allow-undefined,--export-table,--stack-first,-z,stack-size=1048576,--max-memory=2147418112

$(WEB_PACKAGE)/dist/%.wasm: $(WEB_BUILD)/%.wasm
	$(call say,OPT) wasm-opt -Oz --low-memory-unused --zero-filled-memory --strip-debug --strip-producers $< -o $@

# ---- The package

WEB_SCRIPTS := $(wildcard $(WEB)/src/*.ts $(WEB)/src/*/*.ts)
in_web = cd $(WEB) && PATH="$$PWD/node_modules/.bin:$$PATH" &&

# A checkout may touch the lock file without changing it.
$(WEB_TOOLS): $(WEB)/package-lock.json
	$(call say,NPM) cmp -s $< $@ || ($(in_web) npm ci --prefer-offline --no-audit --no-fund --ignore-scripts) && cp $< $@

$(WEB_PACKAGE)/package.json: $(WEB_SCRIPTS) $(addprefix $(WEB)/,package.json README.md pack.ts) LICENSE $(WEB_TOOLS)
	$(call say,TS) $(in_web) tsx pack.ts $(abspath $(WEB_PACKAGE)) $(VERSION)

$(WEB_TARBALL): $(addprefix $(WEB_PACKAGE)/,package.json dist/mote.wasm dist/mote-save.wasm)
	$(call say,PACK) cd $(WEB_PACKAGE) && npm pack --silent --pack-destination .. >/dev/null

.PHONY: npm lint-web smoke-web check-web check-web-folder bench-web
npm: $(WEB_TARBALL)

# ---- Checks

WEB_LINTED = $(patsubst $(WEB)/%,%,$(wildcard $(addprefix $(WEB)/,src tests bench pack.ts)))
web_node = $(in_web) MOTE_TARBALL=$(abspath $(WEB_TARBALL)) MOTE_COMMAND=$(abspath $(BUILD)/mote) node --import tsx

lint-web: $(WEB_TOOLS)
	@$(in_web) prettier --log-level warn --check $(WEB_LINTED) && tsc --project tests && eslint $(WEB_LINTED)

smoke-web: lint-web $(WEB_TARBALL) $(BUILD)/mote
	@$(web_node) --test-reporter=dot --test-name-pattern=^smoke: tests/all.ts

check-web: $(WEB_TARBALL) $(BUILD)/mote
	@$(web_node) --test-reporter=spec tests/all.ts

check-web-folder: $(WEB_TARBALL) $(BUILD)/mote
	@$(web_node) tests/folder.ts "$(abspath $(FOLDER))"

bench-web: $(WEB_TARBALL) $(BUILD)/mote
	@$(web_node) bench/run.ts

# For `make lint`.
tidy/$(WEB)/%: FOLDER_FLAGS = $(LIBRARY_FLAGS) -Itools -Wno-missing-prototypes

-include $(wildcard $(WEB_OBJECTS:.o=.d))
