// The commonly used ones of CUDA's named numbers.
#pragma once

#include <float.h>
#include <math.h>

#define CUDART_INF_F INFINITY
#define CUDART_NAN_F NAN
#define CUDART_MAX_NORMAL_F FLT_MAX
#define CUDART_PI_F ((float)M_PI)
#define CUDART_SQRT_TWO_F ((float)M_SQRT2)
#define CUDART_INF HUGE_VAL
#define CUDART_NAN ((double)NAN)
#define CUDART_PI M_PI
#define CUDART_SQRT_TWO M_SQRT2
