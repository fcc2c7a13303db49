# The CPU benchmarks. docs/performance.md holds their figures.
#
#     make bench    prints them, beside LÖVE and Godot where those are installed
#                   ONLY="scenes camera" prints just those sections; tools/bench/suite.c names them
#     make chart    redraws the chart of cost against particle count; it needs 3 GB of memory

BENCH_OBJECTS = $(patsubst %,$(BUILD)/tools/bench/%.o,suite scene_sections scene workload_sections workloads baseline loading)

$(BUILD)/cpu-bench: $(BENCH_OBJECTS) $(BUILD)/libtools.a $(BUILD)/libmote.a
	$(call say,LINK) $(CXX) $(LINK_FLAGS) $^ $(TOOL_LIBS) $(LIBRARY_LIBS) -o $@

.PHONY: bench chart
bench: $(BUILD)/cpu-bench
	@$< $(ONLY)
	@$(if $(ONLY),,tools/bench/peers/compare $<)

chart: $(BUILD)/cpu-bench
	$< sweep > $(BUILD)/sweep.tsv
	python3 tools/bench/chart.py < $(BUILD)/sweep.tsv > docs/images/cost.svg
