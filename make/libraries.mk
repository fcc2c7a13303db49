# libmote, and the SDL_Renderer backend for each SDL that is installed: libmote_sdl for SDL2, libmote_sdl3 for SDL3.

BACKEND_HELPER_SOURCES := src/base/memory.c src/base/report.c $(call sources_in,src/backends)
SDL2_BACKEND_OBJECTS := $(call objects_of,$(SDL_BACKEND_SOURCES))
SDL3_BACKEND_OBJECTS := $(SDL2_BACKEND_OBJECTS:.o=.sdl3.o)
SDL2_FLAGS := $(call package_flags,sdl2)
SDL3_FLAGS := -DMOTE_SDL3 $(call package_flags,sdl3)

.PHONY: libraries
libraries: $(LIBRARIES:%=$(BUILD)/lib%.a) $(SHARED_LIBRARIES)

$(BUILD)/src/%.o: FOLDER_FLAGS = $(LIBRARY_FLAGS)
$(SDL2_BACKEND_OBJECTS): FOLDER_FLAGS = -Isrc $(SDL2_FLAGS)
$(SDL3_BACKEND_OBJECTS): FOLDER_FLAGS = -Isrc
$(call objects_of,$(GL_SOURCES)): $(BUILD)/generated/shaders.h

$(BUILD)/%.sdl3.o: %.c
	$(call say,CC) $(COMPILE_C) $(SDL3_FLAGS) -c $< -o $@

$(BUILD)/libmote.a $(BUILD)/libmote.so: $(LIBRARY_OBJECTS)
$(BUILD)/libmote_sdl.a $(BUILD)/libmote_sdl.so: $(SDL2_BACKEND_OBJECTS)
$(BUILD)/libmote_sdl3.a $(BUILD)/libmote_sdl3.so: $(SDL3_BACKEND_OBJECTS)

$(BUILD)/libmote.so: private SHARED_LIBS = $(LIBRARY_LIBS)
$(BUILD)/libmote_sdl.so: private SHARED_LIBS = $(call package_libs,sdl2)
$(BUILD)/libmote_sdl3.so: private SHARED_LIBS = $(call package_libs,sdl3)
# The shared libmote hides its helpers, so these carry their own copies.
$(BUILD)/libmote_sdl.so $(BUILD)/libmote_sdl3.so: $(call objects_of,$(BACKEND_HELPER_SOURCES)) $(BUILD)/libmote.so

$(BUILD)/%.so:
	$(call say,LINK) $(CC) -shared -Wl,-soname,$(@F).$(MAJOR),--version-script,packaging/exports.map \
		$(LINK_FLAGS) $^ $(SHARED_LIBS) -o $@
	@ln -sf $(@F) $@.$(MAJOR)
