# What needs a real window. Xvfb supplies one. Without -noreset it turns clients away whenever its last one leaves.

ON_A_SCREEN = xvfb-run --auto-servernum --server-args='-noreset -screen 0 $(1)x24'

.PHONY: check-window check-new-imgui pictures
check-window: $(BUILD)/mote
	$(call ON_A_SCREEN,1280x720) tests/editor/window $<

# The editor on the current Dear ImGui, from conda-forge unless NEW_IMGUI names a prefix that has one.
# Only the C++ is compiled again. Its headers are searched last, so that the prefix's SDL does not replace the system's.
NEW_IMGUI ?= $(BUILD)/new-imgui/env
NEW_IMGUI_OBJECTS := $(patsubst tools/editor/%.cpp,$(BUILD)/tools/new-imgui/%.o,$(filter %.cpp,$(TOOL_SOURCES)))

$(NEW_IMGUI)/include/imgui.h:
	micromamba create --quiet -y -p $(abspath $(NEW_IMGUI)) -c conda-forge imgui=1.92

$(NEW_IMGUI_OBJECTS): FOLDER_FLAGS = $(call package_flags,sdl2) -idirafter $(NEW_IMGUI)/include
$(NEW_IMGUI_OBJECTS): $(BUILD)/tools/new-imgui/%.o: tools/editor/%.cpp | $(NEW_IMGUI)/include/imgui.h
	$(call say,CXX) $(COMPILE_CXX) -c $< -o $@

$(BUILD)/new-imgui/mote: $(BUILD)/tools/cli/main.o $(NEW_IMGUI_OBJECTS) $(BUILD)/libtools.a $(BUILD)/libmote.a
	$(call say,LINK) $(CXX) $(LINK_FLAGS) $^ $(filter-out -limgui,$(TOOL_LIBS)) $(LIBRARY_LIBS) \
		$(abspath $(NEW_IMGUI))/lib/libimgui.so -Wl,--allow-shlib-undefined,-rpath,$(abspath $(NEW_IMGUI))/lib -o $@

check-new-imgui: $(BUILD)/new-imgui/mote
	$(call ON_A_SCREEN,1280x720) tests/editor/window $< --smoke

# The README's pictures.
pictures: $(BUILD)/mote
	@tools/setup pictures
	$(call ON_A_SCREEN,1440x810) tools/pictures $< docs/images

$(BUILD)/tests/bake/animations: private TEST_LIBS += $(call package_libs,libwebpdemux)
