# Plain `make` builds the libraries and the command into $(BUILD). docs/building.md lists the other targets.
# This file names the sources and the flags; the rules are in make/, one subject a file.

BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= $(CFLAGS)
PIC ?= -fPIC
PKG_CONFIG ?= pkg-config
# WEBP=0 builds libmote without libwebp.
WEBP ?= 1

version_part = $(shell sed -n 's/^.define MOTE_VERSION_$(1) //p' include/mote/base.h)
MAJOR := $(call version_part,MAJOR)
VERSION := $(MAJOR).$(call version_part,MINOR).$(call version_part,PATCH)

sources_in = $(sort $(wildcard $(addsuffix /*.c,$(1)) $(addsuffix /*.cpp,$(1))))
objects_of = $(patsubst %,$(BUILD)/%.o,$(basename $(1)))
# Packages' headers are not held to our warnings.
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
package_libs = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)
is_installed = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo yes)

# ---- Sources, by folder

sources_of_part = $(call sources_in,$(addprefix src/,$(shell sed -n 's/^$(1) //p' src/parts.txt)))

CORE_SOURCES := $(call sources_of_part,core)
FORMAT_SOURCES := $(call sources_of_part,formats)
GL_SOURCES := $(call sources_of_part,gl)
LIBRARY_SOURCES := $(CORE_SOURCES) $(FORMAT_SOURCES) $(GL_SOURCES)
SDL_BACKEND_SOURCES := $(call sources_of_part,sdl)
TOOL_SOURCES := $(call sources_in,tools/cli tools/editor tools/editor/* tools/bake)

LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES))
TOOL_OBJECTS := $(call objects_of,$(TOOL_SOURCES))
GENERATED := $(BUILD)/generated/glad/gl.h $(BUILD)/generated/shaders.h

LIBRARIES := mote $(if $(call is_installed,sdl2),mote_sdl) $(if $(call is_installed,sdl3),mote_sdl3)
# Our rule for these is ELF's. On macOS and Windows, CMake builds them.
SHARED_LIBRARIES := $(if $(filter Darwin MINGW% MSYS% CYGWIN%,$(shell uname)),,$(LIBRARIES:%=$(BUILD)/lib%.so))

# ---- Flags

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2 -Wno-format-nonliteral $(if $(WERROR),-Werror)
C_WARNINGS = $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
# Fused multiply-adds would give different bits on different processors.
EXACT_MATHS = -ffp-contract=off -fno-math-errno
SANITIZER_FLAGS = $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
REQUIRED = $(EXACT_MATHS) -fvisibility=hidden $(PIC) -Iinclude -isystem $(BUILD)/generated $(SANITIZER_FLAGS)

LIBRARY_PACKAGES = libcjson expat zlib$(if $(filter 0,$(WEBP)),, libwebp)
LIBRARY_FLAGS := -Isrc $(if $(filter 0,$(WEBP)),-DMOTE_NO_WEBP) $(call package_flags,$(LIBRARY_PACKAGES) stb)
LIBRARY_LIBS := $(call package_libs,$(LIBRARY_PACKAGES)) -lm

# The tools get no -Isrc: they use the public headers alone.
TOOL_PACKAGES = sdl2 imgui stb libwebpmux cgif
TOOL_FLAGS := -Itools -D_POSIX_C_SOURCE=200809L $(call package_flags,$(TOOL_PACKAGES))
TOOL_LIBS := $(call package_libs,$(TOOL_PACKAGES)) -ldl -pthread

# Each folder adds what it may include to FOLDER_FLAGS.
COMPILE_C = $(CC) -std=c11 $(FOLDER_FLAGS) $(REQUIRED) $(C_WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
COMPILE_CXX = $(CXX) -std=c++17 $(FOLDER_FLAGS) $(REQUIRED) $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP
LINK_FLAGS = $(SANITIZER_FLAGS) $(LDFLAGS)

# V=1 shows the commands.
say = $(if $(V),,@printf '  %-5s %s\n' $(1) $@;) mkdir -p $(@D);

# ---- Rules

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory

all: libraries $(BUILD)/mote

$(BUILD)/%.o: %.c
	$(call say,CC) $(COMPILE_C) -c $< -o $@

$(BUILD)/%.o: %.cpp
	$(call say,CXX) $(COMPILE_CXX) -c $< -o $@

$(BUILD)/%.a:
	$(call say,AR) $(RM) $@; $(AR) rcs $@ $^

clean:
	$(RM) -r $(BUILD)

include $(sort $(wildcard make/*.mk))
-include $(wildcard $(foreach top,src tools tests,$(addprefix $(BUILD)/$(top)/,*/*.d */*/*.d */*/*/*.d)))
