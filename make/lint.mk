# `make lint` checks format and runs each language's linter; `make format` formats the C and C++.
# Both take FILES="...", which may name folders.

FILES ?= include src tools tests examples assets .ci ports/web/native
LINT_FILES = $(shell find $(wildcard $(FILES)) -type f)
scripts_for = $(shell grep -lIE '^.!.*[/ ]$(1)$$' /dev/null $(foreach file,$(LINT_FILES),$(if $(suffix $(file)),,$(file))))
FORMATTED = $(filter %.c %.h %.cpp,$(LINT_FILES))
PYTHON_FILES = $(filter %.py,$(LINT_FILES)) $(call scripts_for,python3)
SHELL_FILES = $(filter %.sh,$(LINT_FILES)) $(call scripts_for,(ba)?sh)
if_any = $(if $(strip $(2)),$(1) $(2))

.PHONY: format lint lint-format lint-tidy lint-scripts
lint: lint-format lint-tidy lint-scripts

format:
	@$(call if_any,clang-format -i,$(FORMATTED))

lint-format:
	@$(call if_any,clang-format --dry-run --Werror,$(FORMATTED))

lint-scripts:
	@$(call if_any,flake8,$(PYTHON_FILES))
	@$(call if_any,mypy --strict --scripts-are-modules --cache-dir $(BUILD)/mypy,$(PYTHON_FILES))
	@$(call if_any,shellcheck --external-sources,$(SHELL_FILES))

lint-tidy: $(GENERATED)
	@$(call if_any,$(MAKE),$(addprefix tidy/,$(filter %.c %.cpp,$(LINT_FILES))))

# By default the analyser follows ten times as many steps through each function, which CI has no time for.
ANALYSER_NODES ?= 20000

tidy/%: %
	@clang-tidy --quiet $< -- $(if $(filter %.cpp,$<),-std=c++17 $(WARNINGS),-std=c11 $(C_WARNINGS)) \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES) -fno-caret-diagnostics \
		$(FOLDER_FLAGS) $(REQUIRED) $(TEST_FLAGS)
