// Programs include this name out of habit; here one header has everything.
#include "cuda_runtime.h"

// Programs test it to choose between old and new calls.
#define CUDA_VERSION CUDART_VERSION
