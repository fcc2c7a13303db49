# Headers made at build time: the OpenGL loader, and the shaders as C arrays.

$(BUILD)/generated/glad/gl.h: src/backends/gl/glad.args
	$(call say,GLAD) glad --out-path $(BUILD)/glad $$(cat $<) && cp $(BUILD)/glad/include/glad/gl.h $@

$(BUILD)/generated/shaders.h: $(sort $(wildcard shaders/*)) tools/embed.py
	$(call say,EMBED) python3 tools/embed.py $@ $(filter shaders/%,$^)
