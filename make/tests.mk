# Each tests/AREA/SUBJECT.c is a cmocka program, run from the project's root.
#
#     make check                   all of them
#     make check/AREA              one area
#     make check/AREA/SUBJECT      one program
#     make sanitize/AREA/SUBJECT   any of those under AddressSanitizer and UBSan
#
# A .c file with a .h of the same name beside it is a helper for its area, or in tests/support for all of them.

TEST_FOLDER_SOURCES := $(filter-out tests/fuzz/% tests/portable/%,$(wildcard tests/*/*.c))
TEST_HELPER_SOURCES := $(filter $(patsubst %.h,%.c,$(wildcard tests/*/*.h)),$(TEST_FOLDER_SOURCES))
TESTS := $(patsubst tests/%.c,%,$(filter-out $(TEST_HELPER_SOURCES),$(TEST_FOLDER_SOURCES)))
# The pixel tests need EGL, which macOS and Windows lack.
TESTS := $(filter-out $(if $(call is_installed,egl),,backends/%),$(TESTS))
TEST_AREAS := $(sort $(patsubst %/,%,$(dir $(TESTS))))
# These areas may call the tools' code and run the command. The rest need the library alone.
TOOL_TESTS := $(filter $(addsuffix /%,bake cli editor),$(TESTS))

TEST_FLAGS := -Itests $(LIBRARY_FLAGS) $(TOOL_FLAGS) $(call package_flags,cmocka) -DBUILD_FOLDER='"$(BUILD)"'
TEST_LIBS := $(call package_libs,cmocka stb) -pthread

$(BUILD)/tests/%.o: FOLDER_FLAGS = $(TEST_FLAGS)
$(call objects_of,$(TEST_FOLDER_SOURCES)): $(BUILD)/generated/glad/gl.h

helpers_in = $(call objects_of,$(filter tests/$(1)%,$(TEST_HELPER_SOURCES)))
$(BUILD)/tests/support.a: $(call helpers_in,support/)

$(foreach test,$(TESTS),$(eval $(BUILD)/tests/$(test): $(call helpers_in,$(dir $(test)))))
$(TOOL_TESTS:%=$(BUILD)/tests/%): $(BUILD)/libtools.a | $(BUILD)/mote
$(TOOL_TESTS:%=$(BUILD)/tests/%): private TEST_LIBS += $(TOOL_LIBS) -lstdc++

$(TESTS:%=$(BUILD)/tests/%): %: %.o $(BUILD)/tests/support.a $(BUILD)/libmote.a
	$(call say,LINK) $(CC) $(LINK_FLAGS) $(filter %.o,$^) $(filter-out %/libmote.a,$(filter %.a,$^)) \
		$(BUILD)/libmote.a $(TEST_LIBS) $(LIBRARY_LIBS) -o $@

.PHONY: check sanitize sanitize-threads helgrind $(TEST_AREAS:%=check/%) $(TESTS:%=check/%)
check: $(TESTS:%=check/%)
	@tests/total $(TESTS:%=$(BUILD)/tests/%.log)

$(foreach area,$(TEST_AREAS),$(eval check/$(area): $(filter check/$(area)/%,$(TESTS:%=check/%))))

$(TESTS:%=check/%): check/%: $(BUILD)/tests/%
	@tests/run $<

SANITIZED = BUILD=$(BUILD)/asan SANITIZE=address,undefined,float-cast-overflow CFLAGS='-O1 -g1'
$(BUILD)/mote $(TESTS:%=$(BUILD)/tests/%): $(if $(findstring address,$(SANITIZE)),$(BUILD)/tests/sanitizers.o)

sanitize:
	@$(MAKE) $(SANITIZED) check

sanitize/%:
	@$(MAKE) $(SANITIZED) check/$*

sanitize-threads:
	@$(MAKE) BUILD=$(BUILD)/tsan SANITIZE=thread CFLAGS='-O1 -g1' check/sim/threads

# ThreadSanitizer sees only code that it compiled. Helgrind also sees into the system's parsers.
helgrind: $(BUILD)/tests/loading/threads
	valgrind --tool=helgrind --quiet --error-exitcode=1 $<
