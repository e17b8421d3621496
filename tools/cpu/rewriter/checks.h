// What is added to device code for the checker. include/cuda_kit/launch.h explains the calls.
#pragma once

#include <algorithm>
#include <set>

#include "tokens.h"

inline bool &is_checked() {
  static bool is_it = false;
  return is_it;
}

// Numbers the statements of a kernel's body at which threads can part: a barrier can be skipped
// only inside one of them. `open` is the brace that begins the body.
inline void mark_statements(Tokens &tokens, size_t open) {
  const size_t close = partner(tokens, open);
  int count = 0, open_dos = 0;
  for (size_t at = open; at < close;) {
    at = find(tokens, at + 1, " if for while do switch return } ");
    const std::string &text = tokens[at].text;
    if (text == "do") open_dos++;
    if (text == "while" && open_dos > 0) {
      open_dos--;
    } else if (is_one_of(tokens[at - 1].text, " ; { } ")) {
      // At the end of the line before, since a #pragma may stand above the statement.
      std::string &gap = tokens[at].gap;
      gap.insert(std::min(gap.find('\n'), gap.size()),
                 " ::cuda_kit::reach_statement(" + std::to_string(++count) + "); ");
    }
  }
}

// In a device function that has a barrier, or calls one that has: each return but a final one.
inline void mark_early_returns(Tokens &tokens, const std::string &name, size_t open) {
  static std::set<std::string> waiting = {"sync", "__syncthreads", "__syncthreads_count",
                                          "__syncthreads_and", "__syncthreads_or"};
  const size_t close = partner(tokens, open);
  const auto waits = [](const Token &token) { return waiting.count(token.text) != 0; };
  if (std::none_of(&tokens[open], &tokens[close], waits)) return;
  if (is_name(name)) waiting.insert(name);
  for (size_t at = open; (at = position_of(tokens, at + 1, close, "return")) != 0;) {
    const bool is_last =
        find(tokens, at, " ; ") + 1 == close && is_one_of(tokens[at - 1].text, " ; { } ");
    if (!is_last) tokens[at].gap += " switch (::cuda_kit::leave_early()) default: ";
  }
}

// A lambda is a device function too.
inline void mark_returns_in_lambdas(Tokens &tokens, size_t open) {
  for (size_t at = open, close = partner(tokens, open); at < close; at++) {
    if (tokens[at].text != "[" || !is_one_of(tokens[at - 1].text, " = ( , ")) continue;
    const size_t body = find(tokens, partner(tokens, at) + 1, " { ; ");
    if (tokens[body].text == "{") mark_early_returns(tokens, "", body);
  }
}

// A function's parameters come after `at`, and `open` begins its body or a member's first value.
inline void mark_own_memory(Tokens &tokens, size_t at, size_t open) {
  size_t close = partner(tokens, open);
  while (close + 2 < tokens.size() && is_one_of(tokens[close + 1].text, " , { ")) {
    const size_t next = find(tokens, close + 1, " { ; ) ");
    if (tokens[next].text != "{") break;
    close = partner(tokens, next);
  }
  for (at = find(tokens, at, " ( { "); at < close; at++) {
    const auto has = [&](const char *word) {
      return position_of(tokens, at - 1, find(tokens, at, " ; = ( "), word) != 0;
    };
    const bool is_static =
        tokens[at].text == "static" && !has("__shared__") && !has("const") && !has("constexpr");
    if (!is_static && !is_one_of(tokens[at].text, " malloc new ")) continue;
    tokens.back().text =
        "\nstatic const bool cuda_kit_allowed __attribute__((unused)) = "
        "::cuda_kit::allow_host_memory();\n";
  }
}
