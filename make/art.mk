# The presets' pictures. Both results are committed, so no other target needs these.
#
#     make art        draws the sprites of tools/art and packs them into assets/art
#     make gallery    renders the presets for docs/presets.md; it needs ImageMagick

.PHONY: art gallery
art: $(BUILD)/mote
	$(RM) -r $(BUILD)/art
	python3 -B tools/art/draw_art.py $(BUILD)/art assets/art/pixels.json
	$(BUILD)/mote pack $(BUILD)/art/*.png -o assets/art/sprites.json

gallery: $(BUILD)/mote
	tools/art/gallery.sh $(BUILD)/mote docs/images/presets.jpg

$(BUILD)/film: $(BUILD)/tools/art/film.o $(BUILD)/libtools.a $(BUILD)/libmote.a
	$(call say,LINK) $(CXX) $(LINK_FLAGS) $^ $(TOOL_LIBS) $(LIBRARY_LIBS) -o $@
