# The core on other targets. tests/portable is one plain program that checks a pinned hash of the particles.
#
#     make check/portable    runs it here
#     make check/aarch64     on NEON, under qemu
#     make check/wasm        as WebAssembly, under Node
#     make windows           compiles the core, the GL renderer and the platform file with MinGW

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
	@$(MAKE) BUILD=$(BUILD)/wasm CC='clang --target=wasm32-wasi' CFLAGS=-O2 PIC= LDFLAGS=-Wl,-z,stack-size=1048576 \
		EMULATOR='node --no-warnings --experimental-wasi-unstable-preview1 tests/portable/wasi.mjs' check/portable

windows:
	@$(MAKE) BUILD=$(BUILD)/windows CC=x86_64-w64-mingw32-gcc CFLAGS=-O1 CPPFLAGS=-DMOTE_BUILD_SHARED \
		$(BUILD)/windows/mote_core.dll $(BUILD)/windows/src/formats/file/platform.o

# Linking shows that the core needs nothing but libc.
$(BUILD)/mote_core.dll: $(call objects_of,$(CORE_SOURCES) $(GL_SOURCES))
	$(call say,LINK) $(CC) -shared $^ -o $@
