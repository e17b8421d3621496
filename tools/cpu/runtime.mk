# With DEVICE=cpu: a stand-in takes nvcc's place, and every program also needs $(RUNTIME).

CPU := $(CUDA_KIT)tools/cpu
RUNTIME_DIR := build/cpu/.runtime
RUNTIME_CXX := $(or $(HOST_CXX),g++)
RUNTIME := $(RUNTIME_DIR)/rewrite $(RUNTIME_DIR)/runtime.o $(CPU)/nvcc $(CPU)/lacks.txt

override NVCC := $(CPU)/nvcc --runtime $(RUNTIME_DIR)

$(RUNTIME_DIR)/%: CUDA_KIT_LIST_INPUTS =
$(RUNTIME_DIR)/%: export CUDA_KIT_SAY = Building the CPU runtime: $(@F)

$(RUNTIME_DIR)/rewrite: $(wildcard $(CPU)/rewriter/*)
	$(RUNTIME_CXX) -std=c++11 $(CPU)/rewriter/main.cpp -o $@

# -r joins the objects into one. No HOST_FLAGS: a sanitizer is to watch the program, not this.
$(RUNTIME_DIR)/runtime.o: $(sort $(wildcard $(CPU)/runtime/* $(CPU)/include/*.h $(CPU)/include/cuda_kit/*))
	$(RUNTIME_CXX) -I$(CPU)/include -std=c++11 -O1 -fPIC -r -nostdlib $(filter %.cpp,$^) -o $@
