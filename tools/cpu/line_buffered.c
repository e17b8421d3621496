// Linked into a checked C program, so that what it has printed is not lost if it crashes.
// The CPU runtime does the same for a CUDA program.
#include <stdio.h>

__attribute__((constructor)) static void print_each_line_at_once(void) {
  setvbuf(stdout, NULL, _IOLBF, 0);
}
