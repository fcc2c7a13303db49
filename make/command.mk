# The mote command. All of it but main also goes in an archive, for the tests.

$(BUILD)/tools/%.o: FOLDER_FLAGS = $(TOOL_FLAGS)
$(TOOL_OBJECTS): $(BUILD)/generated/glad/gl.h

$(BUILD)/libtools.a: $(filter-out $(BUILD)/tools/cli/main.o,$(TOOL_OBJECTS))

$(BUILD)/mote: $(BUILD)/tools/cli/main.o $(BUILD)/libtools.a $(BUILD)/libmote.a
	$(call say,LINK) $(CXX) $(LINK_FLAGS) $^ $(TOOL_LIBS) $(LIBRARY_LIBS) -o $@

$(BUILD)/mote.1: $(BUILD)/mote tools/manual.py packaging/mote.1.in
	$(call say,MAN) python3 tools/manual.py $< $@
