# What runs on a bare EGL context: the GL benchmark and the renderers' pixel tests.
#
#     make bench-gl    runs the benchmark
#     make gpu-kit     gathers both in $(BUILD)/gpu-kit, for another machine; they need only libEGL there

EGL_OBJECTS := $(addprefix $(BUILD)/tools/,bench/gl_context.o cli/canvas.o cli/glad.o cli/output.o)
EGL_LIBS := $(call package_libs,egl) -lm
GL_TESTS := $(addprefix $(BUILD)/tests/backends/,api blends frames host host_shaders materials mipmaps ranges \
	screen_passes state streaming targets uploads)
SDL_TESTS := $(BUILD)/tests/backends/sdl2 $(BUILD)/tests/backends/sdl3

$(BUILD)/tools/bench/gl_bench.o: $(BUILD)/generated/glad/gl.h
$(BUILD)/gl-bench: $(BUILD)/tools/bench/gl_bench.o $(EGL_OBJECTS) $(BUILD)/libmote.a
	$(call say,LINK) $(CC) $(LINK_FLAGS) $^ $(EGL_LIBS) -o $@

$(GL_TESTS) $(SDL_TESTS): $(EGL_OBJECTS)
$(GL_TESTS) $(SDL_TESTS): private LIBRARY_LIBS = $(EGL_LIBS)
$(GL_TESTS): private TEST_LIBS = $(call package_libs,cmocka)

$(BUILD)/tests/backends/sdl2: $(BUILD)/libmote_sdl.a
$(BUILD)/tests/backends/sdl2: private TEST_LIBS += $(call package_libs,sdl2)
ifneq ($(call is_installed,sdl3),)
$(BUILD)/tests/backends/sdl3.o: FOLDER_FLAGS = -DMOTE_SDL3 $(call package_flags,sdl3) $(TEST_FLAGS)
$(BUILD)/tests/backends/sdl3: $(BUILD)/libmote_sdl3.a
$(BUILD)/tests/backends/sdl3: private TEST_LIBS += $(call package_libs,sdl3)
endif

.PHONY: bench-gl gpu-kit
bench-gl: $(BUILD)/gl-bench
	@$<

gpu-kit: $(BUILD)/gl-bench $(GL_TESTS)
	$(RM) -r $(BUILD)/gpu-kit
	mkdir $(BUILD)/gpu-kit
	cp $^ $$(ldd $(lastword $^) | awk '/libcmocka/ {print $$3}') $(BUILD)/gpu-kit
	cp tools/bench/gpu-kit.sh $(BUILD)/gpu-kit/run
