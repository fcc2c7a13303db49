# libFuzzer over every reader, with AddressSanitizer and UBSan. What loads is also played, drawn and saved.
#
#     make fuzz               each fuzzer for FUZZ_SECONDS
#     make fuzz/atlases       one of them
#
# An input that fails is left in $(BUILD)/fuzz/NAME/. Once it is fixed, move it to tests/fuzz/findings/ under a name that
# starts with picture-, atlas- or effect-, and `make test` replays it.

FUZZ_SECONDS ?= 600
FUZZERS = pictures atlases native imports libgdx projects bundles snapshots

pictures_FUNCTION = fuzz_picture
pictures_SEEDS = tests/atlas/fixtures/pictures
atlases_FUNCTION = fuzz_atlas
atlases_SEEDS = tests/atlas/fixtures/sheets
native_FUNCTION = fuzz_effect
native_SEEDS = tests/effect_files/fixtures/v1 tests/effect_files/fixtures/v2
imports_FUNCTION = fuzz_effect
imports_SEEDS = tests/fuzz/seeds
libgdx_FUNCTION = fuzz_effect
libgdx_SEEDS = tests/effect_files/fixtures/libgdx
projects_FUNCTION = fuzz_project
projects_SEEDS = tests/fuzz/projects
bundles_FUNCTION = fuzz_bundle
bundles_SEEDS = tests/bundle/fixtures
# An input is a list of edits to a snapshot, and a long one is sure to be refused.
snapshots_FLAGS = -max_len=35

FUZZING = BUILD=$(BUILD)/fuzz CC=clang SANITIZE=fuzzer-no-link,address,undefined,float-cast-overflow CFLAGS='-O1 -g1'

.PHONY: fuzz fuzzers $(FUZZERS:%=fuzz/%)
fuzz: $(FUZZERS:%=fuzz/%)

fuzzers:
	@$(MAKE) $(FUZZING) $(FUZZERS:%=$(BUILD)/fuzz/%-fuzzer)

$(FUZZERS:%=fuzz/%): fuzz/%: fuzzers
	@mkdir -p $(BUILD)/fuzz/$*/corpus
	$(BUILD)/fuzz/$*-fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=25 -max_len=8192 $($*_FLAGS) \
		-artifact_prefix=$(BUILD)/fuzz/$*/ $(BUILD)/fuzz/$*/corpus $($*_SEEDS)

$(BUILD)/%-fuzzer: tests/fuzz/main.c $(BUILD)/tests/support/fuzzing.o $(BUILD)/libmote.a
	$(call say,LINK) $(CC) -Itests -DFUZZ_FUNCTION=$($*_FUNCTION) $(LINK_FLAGS) -fsanitize=fuzzer $^ $(LIBRARY_LIBS) -o $@

$(BUILD)/snapshots-fuzzer: tests/fuzz/snapshots.c $(BUILD)/libmote.a \
		$(addprefix $(BUILD)/tests/support/,fuzz_snapshot.o random_game.o random_effect.o)
	$(call say,LINK) $(CC) -Itests $(LINK_FLAGS) -fsanitize=fuzzer $(filter-out %.a,$^) $(BUILD)/libmote.a \
		$(call package_libs,cmocka) $(LIBRARY_LIBS) -o $@
