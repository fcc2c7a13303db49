# What needs a real window. Xvfb supplies one.

ON_A_SCREEN = xvfb-run --auto-servernum --server-args='-screen 0 $(1)x24'

.PHONY: check-window pictures
check-window: $(BUILD)/mote
	$(call ON_A_SCREEN,1280x720) tests/editor/window $<

# The README's pictures.
pictures: $(BUILD)/mote
	@tools/setup pictures
	$(call ON_A_SCREEN,1440x810) tools/pictures $< docs/images

$(BUILD)/tests/bake/animations: private TEST_LIBS += $(call package_libs,libwebpdemux)
