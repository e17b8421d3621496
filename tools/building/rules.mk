# The rules for make's second pass, which build.bash starts with every setting filled in.
# This file adds the rarer kinds of program to the pattern rules of the Makefile.
#
# PROGRAMS names what to build. For each NAME among them:
#   SOURCES_NAME    its source files
#   INCLUDES_NAME   the compiler flags, and
#   LIBS_NAME       the linker flags, that its folder and its `needs:` line call for
#   ARCHS_NAME      CUDA_ARCHS, as that line changes it

SHELL := bash

.PHONY: programs
programs: $(addprefix $(BUILD_FOLDER)/,$(PROGRAMS))

PROGRAM = $(firstword $(subst /, ,$*))
# A working copy's headers may be from an earlier release, so the kit's own programs ignore them.
IS_FROM_KIT = $(and $(KIT),$(filter $(KIT)src/% $(KIT)tests/%,$<))
PROJECT_INCLUDES := $(INCLUDE_FLAGS)
INCLUDE_FLAGS = $(if $(IS_FROM_KIT),,$(PROJECT_INCLUDES))
INCLUDE_FLAGS += $(if $(KIT),-I$(KIT)src/include) $(INCLUDES_$(PROGRAM))
override LDLIBS += $(LIBS_$(PROGRAM))
SITE_ARCHS := $(CUDA_ARCHS)
override CUDA_ARCHS = $(or $(ARCHS_$(PROGRAM)),$(SITE_ARCHS))
# With CUDA 12, g++ adds a note about its version 4.6 to each sm_90a kernel that takes a tensor map.
COMPILE_CUDA += $(if $(filter 90a,$(CUDA_ARCHS)),-Xcompiler -Wno-psabi)
COMPILE_CUDA += $(OLD_NVCC_FLAGS)
COMPILE_C += $(OLD_CC_FLAGS)

# ---- The compile step --------------------------------------------------------------------------
# make runs every recipe, and the compile step decides by content whether to call the compiler.
# It prints the command itself, so make does not.

OBJ := $(BUILD_FOLDER)/.objects

COMPILER_LAUNCHER = $(KIT)tools/building/compile $(STEP_OPTIONS) \
  $(if $(filter $(OBJ)/% $(COPIED_PROGRAMS),$@),--keep-copy) \
  --list-with='$(LIST_OPTIONS)' --message='$(MESSAGE)' $^ $| --
.SILENT:

# The options with which each compiler lists the files that a source reads.
LIST_OPTIONS = $(LIST_OPTIONS$(suffix $<))
LIST_OPTIONS.cu = -M
LIST_OPTIONS.cpp = -M
LIST_OPTIONS.c = -M
LIST_OPTIONS.f90 = -cpp -M
LIST_OPTIONS.cuf = impossible
MESSAGE =

ifeq ($(DEVICE),cpu)
include $(KIT)tools/cpu/runtime.mk
$(addprefix $(BUILD_FOLDER)/,$(filter-out $(C_PROGRAMS),$(PROGRAMS))): | $(RUNTIME)
endif

# A pattern rule with no recipe cancels that rule. So NAME.c is built even beside a NAME.cu.
ifeq ($(PROGRAMS),$(C_PROGRAMS))
$(BUILD_FOLDER)/%: $(SOURCE_FOLDER)/%.cu
endif

# ---- CUDA Fortran ------------------------------------------------------------------------------

$(BUILD_FOLDER)/%: $(SOURCE_FOLDER)/%.cuf
	$(COMPILER_LAUNCHER) $(CUDA_FORTRAN) -O2 -module @TMPDIR@ $< $(LDLIBS) -o $@

# ---- A program of several files ----------------------------------------------------------------
# Each file becomes $(OBJ)/NAME/FILE.o, and nvcc links them.
# -rdc=true lets a kernel call a __device__ function in another file.

fortran_sources = $(sort $(filter %.f90,$(SOURCES_$1)))
other_sources = $(sort $(filter-out %.f90,$(SOURCES_$1)))
objects = $(patsubst %,$(OBJ)/$1/%.o,$(notdir $(other_sources)) $(if $(fortran_sources),fortran))
# The source of the object that is being made, given its ending.
source = $(filter $(*F)$1 %/$(*F)$1,$(SOURCES_$(*D)))

.PRECIOUS: $(OBJ)/%.cu.o $(OBJ)/%.cpp.o $(OBJ)/%.c.o $(OBJ)/%/fortran.o $(OBJ)/%.check.o
.SECONDEXPANSION:

$(addprefix $(BUILD_FOLDER)/,$(LINKED_PROGRAMS)): $(BUILD_FOLDER)/%: $$(call objects,$$*)
	$(COMPILE_CUDA) $(ARCH_FLAGS) -rdc=true $^ $(LDLIBS) -o $@

$(OBJ)/%.cu.o: $$(call source,.cu) | $(RUNTIME)
	$(COMPILE_CUDA) $(ARCH_FLAGS) -rdc=true -c $< -o $@

$(OBJ)/%.cpp.o: $$(call source,.cpp) | $(RUNTIME)
	$(COMPILE_CUDA) -c $< -o $@

$(OBJ)/%.c.o: $$(call source,.c)
	$(COMPILE_C) -c $< -o $@

# One command takes all the files in the order of their names: a module must precede its users.
$(OBJ)/%/fortran.o: $$(call fortran_sources,$$*)
	$(COMPILER_LAUNCHER) $(FC) -O2 $(HOST_FLAGS) -J @TMPDIR@ -r -nostdlib $^ -o $@

# ---- An exercise -------------------------------------------------------------------------------
# Its check is compiled apart, so that nothing in the learner's file can change the check.

$(BUILD_FOLDER)/%: exercises/%/exercise.cu $(OBJ)/%.check.o
	$(COMPILE_CUDA) $(ARCH_FLAGS) -Xcompiler -Wno-unused-parameter $^ -o $@

$(OBJ)/%.check.o: INCLUDE_FLAGS += -I$(KIT)tools/teach/include
$(OBJ)/%.check.o: exercises/%/check.cu | $(RUNTIME)
	$(COMPILE_CUDA) $(ARCH_FLAGS) -c $< -o $@

# ---- Doctor's trial compile --------------------------------------------------------------------

trial: COMPILER_LAUNCHER =
trial:
	$(COMPILE_CUDA) $(ARCH_FLAGS) "$$TMPDIR/trial.cu" $(LDLIBS) -o "$$TMPDIR/trial"
