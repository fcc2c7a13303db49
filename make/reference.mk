# `make reference` writes the two descriptions of the effect format that come from the property table.
# tests/cli/effect_commands.c fails while they are out of date.

.PHONY: reference
reference: $(BUILD)/mote
	$(BUILD)/mote reference properties > docs/properties.md
	$(BUILD)/mote reference schema > docs/effect.schema.json
