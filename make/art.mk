# The presets' pictures. The results are committed, so no other target needs these.
#
#     make art        draws the sprites of tools/art and packs them into assets/art
#     make gallery    films the presets for the README, docs/presets.md and docs/recipes.md

.PHONY: art gallery
art: $(BUILD)/mote
	$(RM) -r $(BUILD)/art
	python3 -B tools/art/draw_art.py $(BUILD)/art assets/art/pixels.json
	$(BUILD)/mote pack $(BUILD)/art/*.png -o assets/art/sprites.json

gallery: $(BUILD)/film
	@tools/setup pictures
	python3 -B tools/art/scenery.py $(BUILD)/scenery
	tools/art/pictures.sh $< $(BUILD)/scenery docs/images

$(BUILD)/film: $(BUILD)/tools/art/film.o $(BUILD)/libtools.a $(BUILD)/libmote.a
	$(call say,LINK) $(CXX) $(LINK_FLAGS) $^ $(TOOL_LIBS) $(LIBRARY_LIBS) -o $@
