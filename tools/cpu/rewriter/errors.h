// The two ways in which the rewriter stops a build.
#pragma once

#include "tokens.h"

// For right CUDA that the CPU runtime lacks.
[[noreturn]] inline void refuse(const Token &token, const std::string &what) {
  fprintf(stderr,
          "%s:%d: error: the CPU runtime does not have %s (%s)\n"
          "This program needs a real GPU. Where a GPU is available, type:  make run DEVICE=gpu\n",
          token.file->name.c_str(), token.line, what.c_str(), token.text.c_str());
  exit(1);
}

inline int &error_count() {
  static int count = 0;
  return count;
}

// For a mistake. The build stops once all the mistakes are listed.
inline void reject(const Token &token, const std::string &what, const std::string &advice) {
  fprintf(stderr, "%s:%d: error: %s\n  %s\n", token.file->name.c_str(), token.line, what.c_str(),
          advice.c_str());
  error_count()++;
}
