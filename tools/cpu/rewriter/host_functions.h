// Stops the build where device code calls a function that is only for the host, as nvcc does.
// It goes by names alone, so a name that could also mean anything else is let through.
#pragma once

#include <set>

#include "kernels.h"

constexpr const char *kHostLibrary =
    " rand srand random drand48 exit time scanf puts fprintf sprintf snprintf fopen strlen strcpy"
    " strcmp atoi atof calloc realloc qsort sort cout cerr ";

struct Names {
  std::set<std::string> host_functions, others;
  std::vector<size_t> device_bodies;  // The brace that begins each.
};

// The brace that begins the body of the function whose parameters begin at `open`, or 0.
inline size_t body_after(const Tokens &tokens, size_t open) {
  size_t at = partner(tokens, open) + 1;
  while (at + 1 < tokens.size() && is_one_of(tokens[at].text, " const noexcept override ")) at++;
  return at < tokens.size() && tokens[at].text == "{" ? at : 0;
}

inline Names collect_names(const Tokens &tokens) {
  Names names;
  for (size_t at = 2; at + 1 < tokens.size(); at++) {
    const Token &token = tokens[at];
    if (!is_name(token.text)) continue;
    const std::string &before = tokens[at - 1].text;
    if (token.in_system_header || token.in_runtime_header()) {
      // C's maths and CUDA's own functions work on the device, whatever else has their name.
      if (tokens[at + 1].text == "(" && token.file->find("include/c++") == std::string::npos &&
          !is_one_of(token.text, kHostLibrary)) {
        names.others.insert(token.text);
      }
    } else if (tokens[at + 1].text != "(") {
      if (before != "::" && tokens[at + 1].text != "<") names.others.insert(token.text);
    } else if (is_one_of(before, " * & > ") ||
               (is_name(before) && !is_one_of(before, " return else do case "))) {
      const size_t start = start_of_declaration(tokens, at), body = body_after(tokens, at + 1);
      const auto has = [&](const char *word) { return position_of(tokens, start, at, word) != 0; };
      const bool is_for_device = has("__device__") || has("__global__");
      if (is_for_device || has("constexpr")) names.others.insert(token.text);
      if (body != 0 && !is_for_device) names.host_functions.insert(token.text);
      if (body != 0 && is_for_device && !has("__host__")) names.device_bodies.push_back(body);
    }
  }
  return names;
}

// Code that tests this macro is read here as the host has it, so it may well call host functions.
inline bool tests_cuda_arch(const Tokens &tokens) {
  std::set<std::string> files;
  for (const Token &token : tokens) {
    if (token.in_system_header || token.in_runtime_header() || !files.insert(*token.file).second)
      continue;
    FILE *file = fopen(token.file->c_str(), "r");
    if (file == nullptr) continue;
    const std::string text = read_all(file);
    fclose(file);
    if (text.find("__CUDA_ARCH__") != std::string::npos) return true;
  }
  return false;
}

inline void reject_host_functions(const Tokens &tokens) {
  const Names names = collect_names(tokens);
  for (const size_t open : names.device_bodies) {
    for (size_t at = open, close = partner(tokens, open); at < close; at++) {
      const std::string &name = tokens[at].text, &before = tokens[at - 1].text;
      if (names.others.count(name) != 0 || !is_one_of(tokens[at + 1].text, " ( < ")) continue;
      if (is_name(before) && !is_one_of(before, " return else do ")) continue;  // A declaration.
      const bool is_own = names.host_functions.count(name) != 0 && tokens[at - 2].text != "std";
      if (!is_own && (!is_one_of(name, kHostLibrary) || is_one_of(before, " . -> "))) continue;
      if (tests_cuda_arch(tokens)) return;
      fprintf(stderr,
              "%s:%d: error: device code uses %s, which is only for the host "
              "[host-function-in-kernel]\n"
              "  A GPU can run only what was compiled for it.\n  %s\n",
              tokens[at].file->c_str(), tokens[at].line, name.c_str(),
              is_own
                  ? "Declare it __device__, or __host__ __device__ if both sides call it."
                  : "Do that on the host, and hand the kernel the result; to print, use printf.");
      exit(1);
    }
  }
}
