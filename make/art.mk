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
