// Tells the runtime what only the source shows of a CUDA call: the name of the pointer that it
// allocates, and whether its result is dropped.
#pragma once

#include <set>

#include "checks.h"

// cudaMalloc((void **)&d_x, bytes)  becomes  cudaMalloc((void **)named("d_x", &d_x), bytes)
inline void name_allocation(Tokens &tokens, size_t open) {
  const size_t at = position_of(tokens, open, find(tokens, open + 1, " , ) "), "&");
  if (at == 0 || !is_one_of(tokens[at - 1].text, " ( ) ")) return;
  const size_t end = find(tokens, at, " , ) ");
  std::string name;
  for (size_t i = at + 1; i < end; i++) {
    if (tokens[i].text.find_first_of("\"\\") == std::string::npos) name += tokens[i].text;
  }
  tokens[at].gap += " ::cuda_kit::named(\"" + name + "\", ";
  tokens[end].gap.insert(0, ")");
}

// Whether what begins at `at` is a statement, or cast to void.
inline bool is_dropped(const Tokens &tokens, size_t at) {
  if (tokens[at - 1].text != ")") return is_one_of(tokens[at - 1].text, " ; { } else ");
  const size_t open = partner(tokens, at - 1, -1);
  return tokens[at - 2].text == "void" ||
         (open > 0 && is_one_of(tokens[open - 1].text, " if for while "));
}

// Whether the program ever does more with this name than declare it and assign to it.
inline bool is_ever_read(const Tokens &tokens, const std::string &name) {
  for (size_t at = 2; (at = position_of(tokens, at + 1, tokens.size() - 2, name.c_str())) != 0;) {
    const bool is_assigned = tokens[at + 1].text == "=" && tokens[at + 2].text != "=";
    const bool is_idle = tokens[at + 1].text == ";" &&
                         (tokens[at - 1].text == "cudaError_t" || is_dropped(tokens, at));
    if (!is_assigned && !is_idle && !tokens[at].in_system_header && !tokens[at].in_runtime_header())
      return true;
  }
  return false;
}

// cudaFree(p);  becomes  unread(cudaFree(p));
inline void mark_unread(Tokens &tokens, size_t at) {
  const size_t end = partner(tokens, at + 1) + 1;
  if (end >= tokens.size() || tokens[end].text != ";") return;
  const bool is_stored =
      tokens[at - 1].text == "=" && is_name(tokens[at - 2].text) &&
      (is_name(tokens[at - 3].text) ? tokens[at - 3].text != "return" : is_dropped(tokens, at - 2));
  if (is_stored ? is_ever_read(tokens, tokens[at - 2].text) : !is_dropped(tokens, at)) return;
  tokens[at].gap += " ::cuda_kit::unread(";
  tokens[end].gap.insert(0, ")");
}

inline void rewrite_calls(Tokens &tokens) {
  std::set<std::string> calls;
  for (size_t at = 3; at + 2 < tokens.size(); at++) {
    const std::string &name = tokens[at].text;
    if (!starts_with(name.c_str(), "cuda") || tokens[at + 1].text != "(") continue;
    if (tokens[at].in_runtime_header()) {
      // Dropping the last error is how a program clears it.
      if (tokens[at - 1].text == "cudaError_t" && name.find("LastError") == std::string::npos)
        calls.insert(name);
    } else if (calls.count(name) != 0) {
      if (starts_with(name.c_str(), "cudaMalloc") || name == "cudaHostAlloc")
        name_allocation(tokens, at + 1);
      if (is_checked()) mark_unread(tokens, at);
    }
  }
}
