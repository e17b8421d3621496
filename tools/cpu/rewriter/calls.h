// Tells the runtime what only the source shows of a CUDA call: the name of the pointer that it
// allocates, and whether its result is dropped.
#pragma once

#include <set>

#include "tokens.h"

// cudaMalloc((void **)&d_x, bytes)  becomes  cudaMalloc((void **)named("d_x", &d_x), bytes)
inline void name_allocation(Tokens &tokens, size_t open) {
  size_t at = position_of(tokens, open, find(tokens, open + 1, " , ) "), "&");
  if (at == 0 || !is_one_of(tokens[at - 1].text, " ( ) ")) return;
  tokens[at].gap += " ::cuda_kit::named(\"";
  std::string &gap = tokens[at].gap;
  const size_t end = find(tokens, at, " , ) ");
  for (at++; at < end; at++) {
    if (tokens[at].text.find_first_of("\"\\") == std::string::npos) gap += tokens[at].text;
  }
  gap += "\", ";
  tokens[end].gap.insert(0, ")");
}

inline bool begins_statement(const Tokens &tokens, size_t at) {
  if (tokens[at - 1].text != ")") return is_one_of(tokens[at - 1].text, " ; { } else ");
  const size_t open = partner(tokens, at - 1, -1);
  return open > 0 && is_one_of(tokens[open - 1].text, " if for while ");
}

inline void rewrite_calls(Tokens &tokens) {
  std::set<std::string> calls;
  for (size_t at = 1; at + 2 < tokens.size(); at++) {
    const std::string &name = tokens[at].text;
    if (!starts_with(name.c_str(), "cuda") || tokens[at + 1].text != "(") continue;
    if (tokens[at].in_runtime_header()) {
      // Dropping the last error is how a program clears it.
      if (tokens[at - 1].text == "cudaError_t" && name.find("LastError") == std::string::npos)
        calls.insert(name);
    } else if (calls.count(name) != 0) {
      if (starts_with(name.c_str(), "cudaMalloc") || name == "cudaHostAlloc")
        name_allocation(tokens, at + 1);
      const size_t end = partner(tokens, at + 1) + 1;
      if (end < tokens.size() && tokens[end].text == ";" && begins_statement(tokens, at)) {
        tokens[end].gap.insert(0, ", ::cuda_kit::Unread()");
      }
    }
  }
}
