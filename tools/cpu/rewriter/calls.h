// Tells the runtime what only the source shows of a CUDA call: the name of the pointer that it
// allocates, and whether its result is dropped.
#pragma once

#include "statements.h"

// cudaMalloc((void **)&d_x, bytes)  becomes  cudaMalloc((label("d_x", &d_x), (void **)&d_x),
// bytes), in which the first &d_x gives only its type.
inline void name_allocation(Tokens &tokens, size_t open) {
  const size_t comma = find(tokens, open + 1, " , ) "), at = position_of(tokens, open, comma, "&");
  if (at == 0 || !is_one_of(tokens[at - 1].text, " ( ) ")) return;
  std::string name;
  for (size_t i = at + 1, end = find(tokens, at, " , ) + - "); i < end; i++) {
    if (is_name(tokens[i - 1].text) && is_name(tokens[i].text)) name += " ";
    name += tokens[i].text;
  }
  if (name.find_first_of("\"\\") != std::string::npos) return;
  tokens[open + 1].gap.insert(
      0, "(::cuda_kit::label(\"" + name + "\", true ? nullptr : &" + name + "), ");
  tokens[comma].gap.insert(0, ")");
}

// cudaMalloc((void **)d_x, bytes)  becomes
// cudaMalloc((require_address<decltype(d_x)>("d_x"), (void **)d_x), bytes). So does a named cast.
inline void require_address(Tokens &tokens, size_t open) {
  const size_t comma = find(tokens, open + 1, " , ) ");
  std::string cast, name;
  for (size_t at = open + 1; at < comma; at++) {
    const std::string &text = tokens[at].text;
    if (!name.empty()) {
      if (text != ")") return;  // More than a plain name is cast.
    } else if (is_name(text) && !is_one_of(text, " void reinterpret_cast ")) {
      name = text;
    } else {
      cast += text;
    }
  }
  if (name.empty() || !is_one_of(cast, " (void**) (void**)( reinterpret_cast<void**>( ")) return;
  const std::string call = "::cuda_kit::require_address<decltype(" + name + ")>(\"" + name + "\")";
  tokens[open + 1].gap.insert(0, "(" + call + ", ");
  tokens[comma].gap.insert(0, ")");
}

// Whether what begins at `at` is a statement, or cast to void.
inline bool is_dropped(const Tokens &tokens, size_t at) {
  return starts_statement(tokens, at) ||
         (tokens[at - 1].text == ")" && tokens[at - 2].text == "void");
}

// Whether the next mention of the name at `at` does more than declare it or assign to it.
inline bool is_read_next(const Tokens &tokens, size_t at) {
  at = position_of(tokens, at + 1, tokens.size() - 2, tokens[at].text.c_str());
  if (at == 0 || (tokens[at + 1].text == "=" && tokens[at + 2].text != "=")) return false;
  return tokens[at - 1].text != "cudaError_t" &&
         !(tokens[at + 1].text == ";" && is_dropped(tokens, at));
}

// cudaFree(p);  becomes  (cudaFree(p), Unread());
inline void mark_unread(Tokens &tokens, size_t at) {
  const size_t end = partner(tokens, at + 1) + 1;
  if (end >= tokens.size() || tokens[end].text != ";") return;
  if (tokens[at - 1].text == "::") at--;
  const bool is_stored =
      tokens[at - 1].text == "=" && is_name(tokens[at - 2].text) &&
      (is_one_of(tokens[at - 3].text, " cudaError_t auto ") || is_dropped(tokens, at - 2));
  if (is_stored ? is_read_next(tokens, at - 2) : !is_dropped(tokens, at)) return;
  wrap(tokens, at, end, " (", ", ::cuda_kit::Unread())");
}

inline void rewrite_calls(Tokens &tokens) {
  Names calls;  // The functions that return an error, the program's own too.
  for (size_t at = 4; at + 2 < tokens.size(); at++) {
    const std::string &name = tokens[at].text;
    if (tokens[at + 1].text != "(") continue;
    if (tokens[at - 1].text == "cudaError_t") {
      // Dropping the last error is how a program clears it.
      if (name.find("LastError") == std::string::npos) calls.insert(name);
    } else if (tokens[at].is_programs() && calls.count(name) != 0) {
      if (starts_with(name.c_str(), "cudaMalloc") || name == "cudaHostAlloc") {
        name_allocation(tokens, at + 1);
        require_address(tokens, at + 1);
      }
      if (options().is_checked) mark_unread(tokens, at);
    }
  }
}
