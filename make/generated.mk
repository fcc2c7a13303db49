# Headers made at build time: the shaders as C arrays, and an OpenGL loader for the tools and tests.

# sprite.vert becomes sprite_vert. CMakeLists.txt does the same.
$(BUILD)/generated/shaders.h: $(sort $(wildcard shaders/*))
	$(call say,EMBED) { printf '#ifndef MOTE_SHADERS_H\n#define MOTE_SHADERS_H\n'; for file in $^; do \
		echo "static const char $$(basename $$file | tr . _)[] = {"; \
		od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g; s/ //g'; echo '0};'; done; echo '#endif'; } >$@

$(BUILD)/generated/glad/gl.h: tools/glad.args
	$(call say,GLAD) glad --out-path $(BUILD)/glad $$(cat $<) && cp $(BUILD)/glad/include/glad/gl.h $@
