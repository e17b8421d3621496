// Rewrites __shared__, __device__, __constant__ and __managed__ declarations.
#pragma once

#include "checks.h"
#include "declarations.h"
#include "device_code.h"
#include "errors.h"
#include "outline.h"

// Adds `code` after the token at `end`, with the token at `name` in place of each @.
inline void add_after(Tokens &tokens, size_t end, std::string code, size_t name) {
  for (size_t at = 0; (at = code.find('@')) != std::string::npos;) {
    code.replace(at, 1, tokens[name].text);
  }
  tokens[end + 1].gap.insert(0, code);
}

// What makes the variable @ known to the runtime.
inline std::string registering_call(const std::string &space) {
  return "::cuda_kit::variable(@, ::cuda_kit::Space::" + space + ", \"@\")";
}

// The same, outside functions.
inline std::string registration(const std::string &space) {
  return " __attribute__((unused)) static const auto &cuda_kit_variable_@ = " +
         registering_call(space) + ";";
}

// As nvcc does, this stops the build if the variable @ is larger than a GPU has room for.
inline std::string size_limit(const std::string &space, int kilobytes) {
  const std::string limit = std::to_string(kilobytes);
  return " static_assert(sizeof @ <= " + limit + " * 1024, \"@ is too large: a " + space +
         " variable can have at most " + limit + " KB\");";
}

// extern __shared__ float tile[];  becomes  float *const tile = DynamicShared{};
inline void point_at_dynamic_shared(Tokens &tokens, size_t name, bool in_function) {
  if (tokens[name + 1].text != "[") refuse(tokens[name], "extern __shared__ without []");
  const size_t close = partner(tokens, name + 1);
  for (size_t at = name + 1; at <= close; at++) tokens[at].text.clear();
  const bool has_rows = tokens[close + 1].text == "[";
  tokens[name].gap += has_rows ? " (*const " : " *const ";
  if (has_rows) tokens[close].gap += ")";
  // Outside functions it must be a constant, or it would pass for a variable of the host's.
  const std::string &text = tokens[name].text;
  tokens[find(tokens, name, " , ; ")].gap +=
      " __attribute__((unused)) = " + (in_function
                                           ? "::cuda_kit::DynamicShared{\"" + text + "\"}"
                                           : "(decltype(+" + text + "))::cuda_kit::dynamic_shared");
}

// One block runs at a time, so one static variable serves them all.
inline void rewrite_shared(Tokens &tokens, size_t at, bool in_function, const std::string &scope) {
  const size_t start = start_of_declaration(tokens, at);
  const size_t end = find(tokens, at, " ; ");
  const size_t extern_at = position_of(tokens, start, end, "extern");
  const std::vector<size_t> names = declared_names(tokens, start, end, false);
  const bool is_dynamic = extern_at != 0;
  tokens[at].text.clear();
  if (end + 1 == tokens.size()) return;
  if (is_dynamic) tokens[extern_at].text.clear();
  if (!is_dynamic) {
    // After any alignas(...), which must come first.
    size_t first = start;
    while (first < end && (tokens[first].text.empty() || tokens[first].text == "alignas")) {
      first = tokens[first].text.empty() ? first + 1 : partner(tokens, first + 1) + 1;
    }
    if (position_of(tokens, start, end, "static") == 0) tokens[first].gap += " static ";
    // Far apart, so that an index past one array is not inside the next.
    if (options().is_checked) tokens[first].gap += " __attribute__((aligned(65536))) ";
  }

  for (size_t name : names) {
    if (!is_dynamic) {
      add_after(
          tokens, end,
          in_function
              ? " { static ::cuda_kit::StaticShared shared_@ ="
                " {::cuda_kit::label_of<decltype(@)>(\"@\"), 0}; shared_@.use(&@, sizeof @); }"
              : registration("kShared"),
          name);
      add_after(tokens, end, size_limit("__shared__", 48), name);
      continue;
    }
    // A declaration may be repeated, and the definition that it becomes may not.
    static Names defined;
    if (!in_function && !defined.insert(scope + tokens[name].text).second) {
      tokens[name].text = "cuda_kit_unused_" + std::to_string(name);
    }
    point_at_dynamic_shared(tokens, name, in_function);
  }
}

// A template's variables come to be where they are used, so each use makes its own known.
inline void register_at_uses(Tokens &tokens, const std::string &name, size_t at,
                             const std::string &space) {
  const std::string rest = ", ::cuda_kit::Space::" + space + ", \"" + name + "\")";
  while ((at = position_of(tokens, at + 1, tokens.size(), name.c_str())) != 0) {
    const bool has_arguments =
        tokens[at + 1].text == "<" && tokens[find(tokens, at + 1, " > ) ; & | ? ")].text == ">";
    if (!has_arguments || tokens[start_of_declaration(tokens, at)].text == "template") continue;
    size_t first = at;
    while (tokens[first - 1].text == "::")
      first -= is_name(tokens[first - 2].text) && tokens[first - 1].gap.empty() ? 2 : 1;
    tokens[first].gap += " ::cuda_kit::variable(";
    at = end_of_template_arguments(tokens, at + 1, tokens.size() - 2);
    tokens[at + 1].gap.insert(0, rest);
  }
}

// A static variable in device code is global memory. The host has its own in a function for both
// sides, but here the two share one.
inline void register_static_variables(Tokens &tokens, const Function &function) {
  for (size_t at = function.body;
       (at = position_of(tokens, at + 1, function.end, "static")) != 0;) {
    const size_t start = start_of_declaration(tokens, at), end = find(tokens, at, " ; ");
    const auto has = [&](const char *word) { return contains(tokens, start, end, word); };
    if (end >= function.end || has("__shared__") || has("const") || has("constexpr")) continue;
    for (const size_t name : declared_names(tokens, start, end, false)) {
      const std::string space = function.is_host ? "kManaged" : "kDevice";
      add_after(tokens, end, " " + registering_call(space) + ";", name);
    }
  }
}

// A device function becomes a plain one. A device variable is made known to the *Symbol calls.
inline void rewrite_device(Tokens &tokens, size_t at, bool in_function) {
  const size_t start = start_of_declaration(tokens, at);
  const size_t end = find(tokens, at, " ; ");
  const size_t stop = find(tokens, at, " ; { ");
  const auto has = [&](const char *word) { return contains(tokens, start, stop, word); };
  const char *space = has("__managed__")    ? "kManaged"
                      : has("__constant__") ? "kConstant"
                                            : "kDevice";
  const bool is_shared = has("__shared__"), is_constant = has("__constant__");
  for (size_t i = at; i < stop; i++) {
    if (is_one_of(tokens[i].text, " __device__ __constant__ __managed__ ")) tokens[i].text.clear();
  }

  const bool has_body = tokens[stop].text == "{" && find(tokens, at, " ( { ") < stop &&
                        declared_names(tokens, start, stop, false).empty();
  if (has_body) rewrite_device_code(tokens, at, stop);
  if (has_body && options().is_checked && !has("constexpr"))
    mark_early_returns(tokens, tokens[find_parameters(tokens, at, stop) - 1].text, stop);
  if (has_body || in_function || is_shared || has("extern") || end + 1 == tokens.size()) return;

  const bool is_template = tokens[start].text == "template";
  const size_t first = is_template ? end_of_template_arguments(tokens, start + 1, end) + 1 : start;
  for (size_t name : declared_names(tokens, first, end, false)) {
    if (!is_template) {
      add_after(tokens, end, registration(space), name);
      if (is_constant) add_after(tokens, end, size_limit("__constant__", 64), name);
    } else if (tokens[name + 1].text != "<" && !has("constexpr") && !has("const")) {
      register_at_uses(tokens, tokens[name].text, end, space);
    }
  }
}
