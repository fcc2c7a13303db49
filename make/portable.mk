# The core on other targets. tests/portable is one plain program that checks a pinned hash of the particles.
#
#     make check/portable    runs it here
#     make check/aarch64     on NEON, under qemu
#     make check/wasm        as WebAssembly, scalar and SIMD, under Node
#     make windows           compiles the libraries and the command's C with MinGW

PORTABLE_SOURCES := $(call sources_in,tests/portable)

$(BUILD)/tests/portable/%.o: FOLDER_FLAGS = -Isrc -Itests
$(BUILD)/pinned-hash: $(call objects_of,$(PORTABLE_SOURCES) $(CORE_SOURCES))
	$(call say,LINK) $(CC) $(LINK_FLAGS) $^ -lm -o $@

.PHONY: check/portable check/aarch64 check/wasm windows
check: $(if $(PORTABLE_SOURCES),check/portable)
check/portable: $(BUILD)/pinned-hash
	@$(EMULATOR) $<

check/aarch64:
	@$(MAKE) BUILD=$(BUILD)/aarch64 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS=-O2 LDFLAGS=-static \
		EMULATOR=qemu-aarch64 check/portable

check/wasm:
	@$(MAKE) BUILD=$(BUILD)/wasm CC='clang --target=wasm32-wasi -msimd128' CFLAGS=-O2 PIC= \
		LDFLAGS=-Wl,-z,stack-size=1048576 \
		EMULATOR='node --no-warnings --experimental-wasi-unstable-preview1 tests/portable/wasi.mjs' check/portable

# Debian has no MinGW builds of our packages, but their headers suit any system. They get a folder apart from libc's.
WINDOWS_HEADERS = $(BUILD)/windows/packages
PACKAGE_HEADERS = cjson expat.h expat_external.h zlib.h zconf.h webp cgif.h

windows: $(WINDOWS_HEADERS)/SDL2/_real_SDL_config.h
	@$(MAKE) BUILD=$(BUILD)/windows CC=x86_64-w64-mingw32-gcc CFLAGS=-O0 WERROR=1 \
		CPPFLAGS='-DMOTE_BUILD_SHARED -DSDL_MAIN_HANDLED -isystem $(WINDOWS_HEADERS)' $(BUILD)/windows/mote_core.dll c-objects

# All but this one, which describes Linux's libc.
$(WINDOWS_HEADERS)/SDL2/_real_SDL_config.h: make/portable.mk
	$(call say,LN) ln -sf $(PACKAGE_HEADERS:%=/usr/include/%) $(WINDOWS_HEADERS)
	@printf '#include "SDL_platform.h"\n#define HAVE_STDINT_H 1\n#define STDC_HEADERS 1\n' >$@

.PHONY: c-objects
c-objects: $(call objects_of,$(filter %.c,$(FORMAT_SOURCES) $(SDL_BACKEND_SOURCES) $(TOOL_SOURCES)))

# Linking shows that the core needs nothing but libc.
$(BUILD)/mote_core.dll: $(call objects_of,$(CORE_SOURCES) $(GL_SOURCES))
	$(call say,LINK) $(CC) -shared $^ -o $@
