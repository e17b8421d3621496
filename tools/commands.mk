# make's first pass. It hands each command, and the settings on make's command line, to from-make.

ifneq ($(filter 3.7% 3.80% 3.81%,$(MAKE_VERSION)),)
$(error cuda-kit needs GNU Make 3.82 or later, and this is $(MAKE_VERSION))
endif

SHELL := bash
MAKEFLAGS += --no-print-directory

# The kit is wherever this file is, and the project is the folder that make runs in.
kit_command := $(dir $(KIT_RULES))from-make --makefile='$(firstword $(MAKEFILE_LIST))' \
  --goals='$(MAKECMDGOALS)'

# make would expand what was typed, and so run the $(shell ...) in ARGS='$(shell ...)'. So each
# value travels unexpanded in the environment, and reaches the command as one KEY=value word.
MAKEOVERRIDES :=
typed_names := $(foreach name,$(.VARIABLES),$(if $(filter command line,$(origin $(name))),$(name)))
$(foreach name,$(typed_names),$(eval unexport $(name)) \
  $(eval export CUDA_KIT_TYPED_$(name) := $$(value $(name))))
typed_settings := $(foreach name,$(sort $(typed_names)),"$(name)=$$CUDA_KIT_TYPED_$(name)")

# A + before a recipe shares make's -j with the second pass. But it would also run under make -n.
share_jobs := $(if $(findstring n,$(filter-out --% -O% -I%,$(MAKEFLAGS))),,+)

kit_commands := jobs run submit status log cancel rerun learn watch hint reset grade verify shell
kit_commands += doctor explain profile sanitize bench site quickstart sandbox install clean help
kit_commands += deps test stacks lint checksums dist book
build_goals := $(filter all build/%,$(MAKECMDGOALS))
help_topic := $(if $(filter help,$(firstword $(MAKECMDGOALS))),$(word 2,$(MAKECMDGOALS)))
known_goals := build $(build_goals) $(kit_commands) jobs/%.sh $(filter settings,$(help_topic))
unknown_goals := $(filter-out $(known_goals),$(MAKECMDGOALS))
ifneq ($(unknown_goals),)
$(error there is no command "$(unknown_goals)". To list the commands, type make help. To name a program or a job, use PROG=NAME or JOB=ID)
endif
.PHONY: build $(build_goals) $(kit_commands)

ifneq ($(help_topic),)
# `make help run` describes run, and must not run it.
.PHONY: settings
help:
	@$(kit_command) help 'TOPIC=$(help_topic)'
$(filter-out help,$(MAKECMDGOALS)): ; @:
else
build:
	+@$(kit_command) build $(patsubst %,'%',$(build_goals)) $(typed_settings)

$(build_goals): build ; @:

$(kit_commands):
	$(share_jobs)@$(kit_command) $@ $(typed_settings)

jobs/%.sh: jobs ; @:
endif

# Even under -j, `make deps test` and `make clean all` go from left to right.
.NOTPARALLEL:
