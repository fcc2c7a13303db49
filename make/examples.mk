# `make examples` builds each of examples/ into $(BUILD)/examples, against the static libraries.

ARENA_SOURCES := $(call sources_in,examples/arena)
ONE_FILE_SOURCES := $(call sources_in,examples)
EXAMPLE_SOURCES := $(ONE_FILE_SOURCES) $(ARENA_SOURCES)
ONE_FILE_EXAMPLES := $(patsubst %,$(BUILD)/%,$(basename $(ONE_FILE_SOURCES)))
EXAMPLES := $(ONE_FILE_EXAMPLES) $(BUILD)/examples/arena/arena
EXAMPLE_OBJECTS := $(call objects_of,$(EXAMPLE_SOURCES))
HOST_GLAD := $(BUILD)/examples/glad.o

.PHONY: examples
examples: $(EXAMPLES)

$(HOST_GLAD):
	$(call say,GLAD) glad --quiet --reproducible --api gl:core=3.3 --extensions= --out-path $(@D) c
	@$(CC) -I$(@D)/include -c $(@D)/src/gl.c -o $@

# A folder's flags come first, so an example sees its own glad and not mote's.
$(EXAMPLE_OBJECTS) $(EXAMPLE_SOURCES:%=tidy/%): FOLDER_FLAGS = -isystem $(BUILD)/examples/include $(call package_flags,sdl2)
$(EXAMPLE_OBJECTS) $(EXAMPLE_SOURCES:%=tidy/%): $(HOST_GLAD)
# The tutorial includes the mote.h of the two files.
$(BUILD)/examples/tutorial.o tidy/examples/tutorial.c: FOLDER_FLAGS += -I$(AMALGAMATION) $(call package_flags,stb)
$(BUILD)/examples/tutorial.o tidy/examples/tutorial.c: $(AMALGAMATION)/mote.c
-include $(wildcard $(EXAMPLE_OBJECTS:.o=.d))

$(ONE_FILE_EXAMPLES): %: %.o
$(BUILD)/examples/arena/arena: $(call objects_of,$(ARENA_SOURCES))
$(EXAMPLES): $(HOST_GLAD) $(BUILD)/libmote_sdl.a $(BUILD)/libmote.a
	$(call say,LINK) $(CXX) $(LINK_FLAGS) $(filter %.o,$^) $(filter %.a,$^) $(call package_libs,sdl2 gl stb) \
		$(LIBRARY_LIBS) -o $@

# `make check-examples` plays them with scripted input and reads their screenshots. ONLY=arena picks one file's tests.
# It needs a shared library to preload, and EGL to draw with no display.
PLAYS_EXAMPLES := $(and $(SHARED_LIBRARIES),$(call is_installed,egl))
SCRIPTED_INPUT := $(BUILD)/tests/examples/scripted_input.so

$(SCRIPTED_INPUT): tests/examples/preload/scripted_input.c
	$(call say,CC) $(CC) -std=c11 -D_POSIX_C_SOURCE=200809L $(C_WARNINGS) $(CFLAGS) -shared $(PIC) \
		$(call package_flags,sdl2) $< $(call package_libs,sdl2 gl) -o $@

.PHONY: check-examples
check-examples: all $(BUILD)/mote.1 examples $(SCRIPTED_INPUT)
	BUILD=$(BUILD) python3 -B -m unittest discover -s tests/examples -p 'test_$(or $(ONLY),*).py'
