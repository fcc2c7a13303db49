# The core on other targets. tests/portable is one plain program that checks a pinned hash of the particles.
#
#     make check/portable    runs it here
#     make check/aarch64     on NEON, under qemu, from the sources and from the two files
#     make check/wasm        as WebAssembly, scalar and SIMD, under Node

CROSS_CFLAGS ?= -O2
PORTABLE_SOURCES := $(call sources_in,tests/portable)

$(BUILD)/tests/portable/%.o: FOLDER_FLAGS = -Isrc -Itests
$(BUILD)/pinned-hash: $(call objects_of,$(PORTABLE_SOURCES) $(CORE_SOURCES))
	$(call say,LINK) $(CC) $(LINK_FLAGS) $^ -lm -o $@

.PHONY: check/portable check/aarch64 check/wasm
check: $(if $(PORTABLE_SOURCES),check/portable)
check/portable: $(BUILD)/pinned-hash
	@$(EMULATOR) $<

check/aarch64:
	@$(MAKE) BUILD=$(BUILD)/aarch64 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS=$(CROSS_CFLAGS) LDFLAGS=-static \
		USER_CFLAGS=$(CROSS_CFLAGS) EMULATOR=qemu-aarch64 check/portable check/amalgamation

check/wasm:
	@$(MAKE) BUILD=$(BUILD)/wasm CC='clang --target=wasm32-wasi -msimd128' CFLAGS=$(CROSS_CFLAGS) PIC= \
		LDFLAGS=-Wl,-z,stack-size=1048576 \
		EMULATOR='node --no-warnings --experimental-wasi-unstable-preview1 tests/portable/wasi.mjs' check/portable
