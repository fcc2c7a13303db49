# `make reference` writes the two descriptions of the effect format that come from the property table.
# tests/cli/effect_commands.c fails while they are out of date.
# `make check-adding` adds two properties to a copy of the project, as the manual says, and tries the result.

.PHONY: reference check-adding
reference: $(BUILD)/mote
	$(BUILD)/mote reference properties > docs/properties.md
	$(BUILD)/mote reference schema > docs/effect.schema.json

check-adding:
	+tests/effect/adding_properties.py
