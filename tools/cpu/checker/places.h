// Where in the source something happened. AddressSanitizer's library reads the debug data.
#pragma once

#include <execinfo.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <string>

#include "../runtime/runtime.h"

extern "C" void __sanitizer_symbolize_pc(void *pc, const char *format, char *out, size_t bytes);
// The linker's marks. Between them lie the program's code and constants.
extern "C" const char __executable_start[], data_start[];

namespace cuda_kit {
namespace {

__attribute__((format(printf, 1, 2))) std::string words(const char *format, ...) {
  char text[2048];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  return text;
}

bool is_in_program(const void *address) {
  return address >= __executable_start && address < data_start;
}

bool is_programs_own(const char *line) {
  for (const char *other : {"*:0", "/usr/include/*", "/usr/lib/*", "*/compiler-rt/*",
                            "*/include/c++/*", "*tools/cpu/*", "*tools/teach/*"}) {
    if (fnmatch(other, line, 0) == 0) return false;
  }
  return true;
}

// Cheap to take, and slow to turn into a line, which only a report needs.
struct Place {
  static Place here() {
    Place place = {};
    backtrace(place.calls, kDepth);
    return place;
  }

  // A launch is a call of the kernel's function, whose own line would be the innermost.
  static Place of_call() { return launch_site != nullptr ? Place{{launch_site}} : here(); }

  // "FILE:LINE", of the innermost call in the program's own code.
  std::string line() const {
    char folder[4096] = "", lines[8192];
    const size_t folder_bytes = getcwd(folder, sizeof folder) != nullptr ? strlen(folder) : 0;
    for (void *call : calls) {
      if (!is_in_program(call)) continue;
      // One string for each function inlined there, innermost first.
      memset(lines, 0, sizeof lines);
      __sanitizer_symbolize_pc(call, "%s:%l", lines, sizeof lines - 1);
      for (const char *line = lines; *line != 0; line += strlen(line) + 1) {
        if (strncmp(line, folder, folder_bytes) == 0 && line[folder_bytes] == '/')
          line += folder_bytes + 1;
        if (is_programs_own(line)) return line;
      }
    }
    return "unknown:0";
  }

  static constexpr int kDepth = 16;
  void *calls[kDepth];
};

}  // namespace
}  // namespace cuda_kit
