# make's second pass, which tools/building/build.bash starts with every setting filled in.
# It adds the rarer kinds of program to the Makefile's rules, and decides by content what to build.

# Every recipe goes to tools/building/recipe in place of a shell. That shows it, and runs it if its inputs have changed.
SHELL := $(CUDA_KIT)tools/building/recipe
.SILENT:
export CUDA_KIT_OUTPUTS
export CUDA_KIT_TARGET = $@
export CUDA_KIT_INPUTS = $^ $|
export CUDA_KIT_LIST_INPUTS = $(LIST_INPUTS$(suffix $<))

# Each prints the files that a source reads.
LIST_INPUTS.cu = $(COMPILE_CUDA) $(ARCH_FLAGS) -M $<
LIST_INPUTS.cpp = $(COMPILE_CUDA) -M $<
LIST_INPUTS.c = $(COMPILE_C) -M $<
LIST_INPUTS.f90 = $(COMPILE_FORTRAN) -cpp -M $^
LIST_INPUTS.cuf = false

# A program's `needs:` line arrives as INCLUDES_name and LIBS_name. The OLD_ flags are for an old toolchain.
PROGRAM = $(firstword $(subst /, ,$*))
INCLUDE_FLAGS += $(if $(CUDA_KIT),-I$(CUDA_KIT)src/include) $(INCLUDES_$(PROGRAM)) $(addprefix -I,$(wildcard $(SOURCE_$(PROGRAM):=/include)))
override LDLIBS += $(LIBS_$(PROGRAM))
COMPILE_CUDA += $(OLD_NVCC_FLAGS)
COMPILE_C += $(OLD_CC_FLAGS)

.PHONY: programs
programs: $(addprefix $(BUILD_FOLDER)/,$(PROGRAMS))

ifeq ($(DEVICE),cpu)
include $(CUDA_KIT)tools/cpu/runtime.mk
$(foreach name,$(PROGRAMS),$(if $(filter %.c,$(or $(SOURCE_$(name)),$(wildcard src/$(name).c))),,$(BUILD_FOLDER)/$(name))): | $(RUNTIME)
endif

$(BUILD_FOLDER)/%: src/%.cuf
	$(CUDA_FORTRAN) -O2 -module "$$TMPDIR" $< $(LDLIBS) -o $@

# For make doctor, which puts the source there.
trial:
	$(COMPILE_CUDA) $(ARCH_FLAGS) "$$TMPDIR/trial.cu" $(LDLIBS) -o "$$TMPDIR/trial"

# ---- One folder, one program -------------------------------------------------------------------
# -rdc=true lets a kernel call a __device__ function in another file.

OBJ := $(BUILD_FOLDER)/.objects
sources = $(sort $(filter $2,$(wildcard $(or $(SOURCE_$1),src/$1)/* $(SOURCE_$1))))
objects = $(patsubst %,$(OBJ)/$1/%.o,$(notdir $(call sources,$1,%.cu %.cpp %.c))) $(if $(call sources,$1,%.f90),$(OBJ)/$1/fortran.o)
source = $(call sources,$(*D),$(*F)$1 %/$(*F)$1)
LINK = $(COMPILE_CUDA) $(ARCH_FLAGS) -rdc=true $(filter $(OBJ)/%,$^) $(LDLIBS) -o $@
.PRECIOUS: $(OBJ)/%.cu.o $(OBJ)/%.cpp.o $(OBJ)/%.c.o $(OBJ)/%/fortran.o

.SECONDEXPANSION:
$(BUILD_FOLDER)/%: $$(call objects,$$*) | src/%/.
	$(LINK)

$(OBJ)/%.cu.o: $$(call source,.cu) | $(RUNTIME)
	$(COMPILE_CUDA) $(ARCH_FLAGS) -rdc=true -c $< -o $@

$(OBJ)/%.cpp.o: $$(call source,.cpp) | $(RUNTIME)
	$(COMPILE_CUDA) -c $< -o $@

$(OBJ)/%.c.o: $$(call source,.c)
	$(COMPILE_C) -c $< -o $@

# All in one command, in the order of their names, because a module must precede its users.
fortran_sources = $(call sources,$1,%.f90)
COMPILE_FORTRAN = $(FC) -O2 $(HOST_FLAGS) -J "$$TMPDIR"
$(OBJ)/%/fortran.o: $$(call fortran_sources,$$*)
	$(COMPILE_FORTRAN) -r -nostdlib $^ -o $@

# ---- An exercise -------------------------------------------------------------------------------
# Its check is compiled apart, so that nothing in the learner's file can change it.

$(BUILD_FOLDER)/%: exercises/%/exercise.cu $(OBJ)/%.check.o
	$(COMPILE_CUDA) $(ARCH_FLAGS) -Xcompiler -Wno-unused-parameter $< $(word 2,$^) -o $@

.PRECIOUS: $(OBJ)/%.check.o
$(OBJ)/%.check.o: INCLUDE_FLAGS += -I$(CUDA_KIT)tools/teach/include
$(OBJ)/%.check.o: exercises/%/check.cu | $(RUNTIME)
	$(COMPILE_CUDA) $(ARCH_FLAGS) -c $< -o $@

# ---- A source outside src/, which arrives as SOURCE_name ---------------------------------------

outside = $(foreach name,$(PROGRAMS),$(if $(filter $1,$(filter-out $2,$(SOURCE_$(name)))),$(BUILD_FOLDER)/$(name)))

$(call outside,%.cu): $(BUILD_FOLDER)/%: $$(SOURCE_$$*)
	$(COMPILE_CUDA) $(ARCH_FLAGS) $< $(LDLIBS) -o $@

$(call outside,%.c): $(BUILD_FOLDER)/%: $$(SOURCE_$$*)
	$(COMPILE_C) $< $(LDLIBS) -lm -o $@

$(call outside,%,%.cu %.c): $(BUILD_FOLDER)/%: $$(call objects,$$*)
	$(LINK)
