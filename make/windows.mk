# Windows, from Debian. See docs/building.md.
#
#     make windows          compiles the libraries and the command's C with MinGW, and links the Win32 example
#     make check-windows    runs the tests, a DLL and that example under Wine; ONLY picks parts of tests/windows/run

.PHONY: windows check-windows

# Debian has no MinGW builds of our packages, but their headers suit any system. They get a folder apart from libc's.
WINDOWS_HEADERS = $(BUILD)/windows/packages
PACKAGE_HEADERS = cjson expat.h expat_external.h zlib.h zconf.h webp cgif.h

windows: $(WINDOWS_HEADERS)/SDL2/_real_SDL_config.h
	@$(MAKE) BUILD=$(BUILD)/windows CC=x86_64-w64-mingw32-gcc CFLAGS=-O0 USER_CFLAGS=-O0 WERROR=1 \
		CPPFLAGS='-DMOTE_BUILD_SHARED -DSDL_MAIN_HANDLED -isystem $(WINDOWS_HEADERS)' $(BUILD)/windows/wgl.exe c-objects

# All but this one, which describes Linux's libc.
$(WINDOWS_HEADERS)/SDL2/_real_SDL_config.h: make/windows.mk
	$(call say,LN) ln -sf $(PACKAGE_HEADERS:%=/usr/include/%) $(WINDOWS_HEADERS)
	@printf '#include "SDL_platform.h"\n#define HAVE_STDINT_H 1\n#define STDC_HEADERS 1\n' >$@

.PHONY: c-objects
c-objects: $(call objects_of,$(filter %.c,$(FORMAT_SOURCES) $(SDL_BACKEND_SOURCES) $(TOOL_SOURCES)))

# Linking shows that the two files need nothing but libc.
$(BUILD)/wgl.exe: examples/win32/wgl.c $(BUILD)/two-files/mote.o
	$(call say,LINK) $(CC) $(C_WARNINGS) -Wno-missing-prototypes -I$(AMALGAMATION) $(call package_flags,stb) $^ \
		-municode -lopengl32 -lgdi32 -o $@

check-windows: amalgamation $(BUILD)/mote
	xvfb-run -a tests/windows/run $(BUILD) $(ONLY)

tidy/examples/win32/%: examples/win32/% amalgamation
	@clang-tidy --quiet $< -- --target=x86_64-w64-mingw32 -std=c11 -I$(AMALGAMATION) $(call package_flags,stb)
