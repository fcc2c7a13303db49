# `make examples` builds each of examples/ into $(BUILD)/examples, against the static libraries.

EXAMPLE_SOURCES := $(call sources_in,examples)
EXAMPLES := $(patsubst %,$(BUILD)/%,$(basename $(EXAMPLE_SOURCES)))
HOST_GLAD := $(BUILD)/examples/glad.o

.PHONY: examples
examples: $(EXAMPLES)

$(HOST_GLAD):
	$(call say,GLAD) glad --quiet --reproducible --api gl:core=3.3 --extensions= --out-path $(@D) c
	@$(CC) -I$(@D)/include -c $(@D)/src/gl.c -o $@

# A folder's flags come first, so an example sees its own glad and not mote's.
$(EXAMPLES:=.o) $(EXAMPLE_SOURCES:%=tidy/%): FOLDER_FLAGS = -isystem $(BUILD)/examples/include $(call package_flags,sdl2)
$(EXAMPLES:=.o) $(EXAMPLE_SOURCES:%=tidy/%): $(HOST_GLAD) $(wildcard include/mote/*.h)

$(EXAMPLES): %: %.o $(HOST_GLAD) $(BUILD)/libmote_sdl.a $(BUILD)/libmote.a
	$(call say,LINK) $(CXX) $(LINK_FLAGS) $^ $(call package_libs,sdl2 gl) $(LIBRARY_LIBS) -o $@
