# The CPU benchmarks. docs/performance.md holds their figures.
#
#     make bench    prints them, beside LÖVE and Godot where those are installed
#     make chart    redraws the chart of cost against particle count; it needs 3 GB of memory

$(BUILD)/cpu-bench: $(addprefix $(BUILD)/tools/bench/,suite.o baseline.o workloads.o) $(BUILD)/libtools.a $(BUILD)/libmote.a
	$(call say,LINK) $(CXX) $(LINK_FLAGS) $^ $(TOOL_LIBS) $(LIBRARY_LIBS) -o $@

.PHONY: bench chart
bench: $(BUILD)/cpu-bench
	@$< targets && echo && $< widths && echo && $< rich threads bursts play tiles memory
	@tools/bench/peers/compare $<

chart: $(BUILD)/cpu-bench
	$< sweep > $(BUILD)/sweep.tsv
	python3 tools/bench/chart.py < $(BUILD)/sweep.tsv > docs/images/cost.svg
