# With DEVICE=cpu: a stand-in takes nvcc's place, and every program also needs $(RUNTIME).

CPU := $(KIT)tools/cpu
RUNTIME_DIR := $(OUTPUTS)build/cpu/.runtime
RUNTIME_CXX = $(COMPILER_LAUNCHER) $(or $(HOST_CXX),g++)
RUNTIME := $(RUNTIME_DIR)/rewrite $(RUNTIME_DIR)/runtime.o \
  $(addprefix $(CPU)/,nvcc options.bash options.txt thrust.bash lacks.txt) $(wildcard $(CPU)/libraries/*) \
  $(if $(findstring -fsanitize=,$(HOST_FLAGS) $(NVCCFLAGS)),$(RUNTIME_DIR)/checker.o)

override NVCC := $(CPU)/nvcc --runtime $(RUNTIME_DIR)

# For the compile step. These rules name all their own inputs, so the compiler need not list them.
$(RUNTIME_DIR)/%: LIST_OPTIONS =
$(RUNTIME_DIR)/%: MESSAGE = Building the CPU runtime: $(@F)

$(RUNTIME_DIR)/rewrite: $(wildcard $(CPU)/rewriter/*)
	$(RUNTIME_CXX) -std=c++11 -fno-exceptions $(CPU)/rewriter/main.cpp -o $@

# No HOST_FLAGS: a sanitizer is to watch the program, not these.
# Each source file also compiles alone. But as one unit they read the C++ library's headers only
# once, which shortens a newcomer's first wait. So do -O1 and -fno-exceptions.
RUNTIME_COMPILE = $(RUNTIME_CXX) -I$(CPU)/include -std=c++11 -O1 -fno-exceptions \
  $(addprefix -include ,$(filter %.cpp,$^)) -x c++ -c /dev/null
RUNTIME_HEADERS := $(sort $(wildcard $(CPU)/runtime/*.h $(CPU)/include/*.h $(CPU)/include/cuda_kit/*.h))

$(RUNTIME_DIR)/runtime.o: $(sort $(wildcard $(CPU)/runtime/*.cpp)) $(RUNTIME_HEADERS)
	$(RUNTIME_COMPILE) -fPIC -fno-semantic-interposition -o $@

$(RUNTIME_DIR)/checker.o: $(sort $(wildcard $(CPU)/checker/*.* $(CPU)/checker/page/*)) $(RUNTIME_HEADERS)
	$(RUNTIME_COMPILE) -fPIE -DCUDA_KIT_CHECKED -o $@

# Elsewhere a job uses stdbuf for this, which a sanitizer does not allow.
ifneq ($(findstring -fsanitize=,$(HOST_FLAGS)),)
$(addprefix $(BUILD_FOLDER)/,$(C_PROGRAMS)): override LDLIBS += $(CPU)/line_buffered.c
endif
