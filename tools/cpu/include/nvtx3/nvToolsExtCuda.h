// Programs include this name out of habit; its own calls are for the driver API.
#include "nvToolsExt.h"
