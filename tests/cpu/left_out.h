// For right programs that a checker could take for wrong ones. An argument names one thing to leave
// out, which makes the program wrong.
#pragma once

#include <string.h>

#include "expect.h"

static const char *left_out = "";
inline bool has(const char *name) { return strcmp(left_out, name) != 0; }
