// Stops the build at misused kernels, launches and memory spaces. nvcc rejects these, but they
// would be valid C++ once rewritten.
#pragma once

#include "errors.h"
#include "kernels.h"
#include "outline.h"

constexpr const char *kLaunchForm = "Write a launch as  name<<<blocks, threads>>>(arguments);";

// A return type with a name of its own is left to the compiler.
inline bool returns_value(const Tokens &tokens, const Function &kernel) {
  const size_t type = kernel.name - (tokens[kernel.name - 1].text == "__global__" ? 2 : 1);
  const std::string &text = tokens[type].text;
  return text == "*" || (text != "void" && is_one_of(text, kBuiltInTypes));
}

inline void check_kernel(const Tokens &tokens, const Function &kernel) {
  const Token &name = tokens[kernel.name];
  const std::string start = name.text + " is __global__, so it ";
  if (returns_value(tokens, kernel)) {
    reject(name, start + "must return void",
           "To return a result, write it to device memory through a pointer argument.");
  } else if (kernel.is_member) {
    reject(name, start + "cannot be a member of a class",
           "Move it out of the class, and hand it the object as an argument.");
  } else if (kernel.is_host || kernel.is_device) {
    reject(name, start + "cannot also be __host__ or __device__",
           "Move the work into a __device__ function, and call that from the kernel.");
  }
}

// What the functions of one name are.
struct Overloads {
  Overloads(const Tokens &tokens, const Outline &outline, const std::string &name) {
    for (const Function &function : outline.functions) {
      if (tokens[function.name].text != name) continue;
      (function.is_global ? has_kernel : has_other) = true;
    }
  }
  bool has_kernel = false, has_other = false;
};

// `open` begins a launch's arguments.
inline void check_no_host_lambda(const Tokens &tokens, const Function &function, size_t open) {
  for (size_t at = open; is_one_of(tokens[at].text, " ( , "); at = find(tokens, at + 1, " , ) ")) {
    size_t lambda = at + 1;
    if (is_one_of(tokens[at + 2].text, " , ) ")) {  // A name, which may have been given a lambda.
      for (size_t i = function.body; i < open; i++) {
        if (tokens[i].text == tokens[at + 1].text && tokens[i - 1].text == "auto") lambda = i + 2;
      }
    }
    if (tokens[lambda].text != "[" || function.runs_on_device()) continue;
    if (contains(tokens, lambda, find(tokens, lambda, " { ; "), "__device__")) continue;
    reject(tokens[at + 1],
           "a kernel is handed a lambda that is only for the host [host-function-in-kernel]",
           "Write it as  [=] __device__ (...) {...},  and add the option --extended-lambda.");
  }
}

// `at` is a name in the function's body, which is followed by  (  or  <.
inline void check_launch(const Tokens &tokens, const Outline &outline, const Function &function,
                         size_t at) {
  const Token &name = tokens[at];
  const Overloads overloads(tokens, outline, name.text);
  if (overloads.has_kernel == overloads.has_other) return;
  if (is_one_of(tokens[at - 1].text, " . -> ") || declares(tokens, function, name.text)) return;
  const size_t next = after_template_arguments(tokens, at);
  const bool has_brackets = tokens[next].text == "<" && tokens[next + 1].text == "<";
  if (overloads.has_other) {
    if (!is_launch(tokens, next) || outline.members.count(name.text) != 0) return;
    reject(name, name.text + " is launched, but is not a kernel", "Declare it __global__.");
  } else if (has_brackets && (!is_launch(tokens, next) || end_of_launch(tokens, next) == 0)) {
    reject(name, "the launch of " + name.text + " is not complete", kLaunchForm);
  } else if (has_brackets) {
    check_no_host_lambda(tokens, function, end_of_launch(tokens, next) + 3);
  } else if (tokens[next].text == "(" && !is_in_library(tokens, name.text)) {
    reject(name, name.text + " is a kernel, but is called like a function", kLaunchForm);
  }
}

// `at` is a __shared__.
inline void check_no_initial_value(const Tokens &tokens, size_t at) {
  const size_t end = find(tokens, at, " ; ");
  for (const size_t name : declared_names(tokens, start_of_declaration(tokens, at), end, false)) {
    if (!is_one_of(tokens[find(tokens, name, " = { , ; ")].text, " = { ")) continue;
    reject(tokens[name], tokens[name].text + " is __shared__, so it cannot have an initial value",
           "Let the threads fill it, and then call __syncthreads().");
  }
}

// `at` is the lambda's __device__.
inline bool captures_by_reference(const Tokens &tokens, size_t at) {
  const size_t close = at - (tokens[at - 1].text == "]" ? 1 : 2);
  for (size_t i = partner(tokens, close, -1); i < close; i++) {
    if (is_one_of(tokens[i].text, " [ , ") && tokens[i + 1].text == "&") return true;
  }
  return false;
}

// `at` is a warpSize.
inline void check_not_constant(const Tokens &tokens, const Function &function, size_t at) {
  const size_t start = start_of_declaration(tokens, at);
  const bool needs_constant =
      contains(tokens, start, at, "__shared__") || tokens[start].text == "constexpr";
  if (!needs_constant || tokens[at - 1].text == "::" || declares(tokens, function, "warpSize"))
    return;
  reject(tokens[at], "warpSize is a variable, but a constant is needed here",
         "Write 32 in its place.");
}

inline void check_keyword(const Tokens &tokens, const Function &function, size_t at) {
  const Token &word = tokens[at];
  if (function.is_only_for_device() && is_one_of(word.text, " try throw ")) {
    reject(word, "device code cannot use exceptions",
           "To report an error, write an error code to global memory.");
  }
  if (!is_one_of(word.text, " __shared__ __constant__ __device__ __managed__ ")) return;
  const size_t start = start_of_declaration(tokens, at), end = find(tokens, at, " ; { ");
  const auto has = [&](const char *other) { return contains(tokens, start, end, other); };
  const bool is_lambda = word.text == "__device__" &&
                         tokens[at - (tokens[at - 1].text == "__host__" ? 2 : 1)].text == "]";
  if (is_lambda && !options().extends_lambdas) {
    reject(word, "a lambda that is marked __device__ needs the option --extended-lambda",
           "Add it to nvcc's options, as in  NVCCFLAGS='-O2 --extended-lambda'.");
  }
  if (is_lambda && !function.runs_on_device() && captures_by_reference(tokens, at)) {
    reject(word, "a lambda that is marked __device__ cannot capture by reference",
           "Capture by value:  [=]");
  }
  if (is_lambda || has("(") || has("extern")) return;
  if (!function.runs_on_device()) {
    reject(word, "a " + word.text + " variable cannot be declared in a host function",
           word.text == "__shared__" ? "Declare it in the kernel that uses it."
                                     : "Declare it outside all functions.");
  } else if (word.text == "__constant__" && !has("static")) {
    reject(word, "a __constant__ variable must be declared outside all functions",
           "Move it out of the function, and fill it with cudaMemcpyToSymbol.");
  }
}

inline bool is_in_lambda(const Outline &outline, size_t at) {
  return std::any_of(outline.functions.begin(), outline.functions.end(), [at](const Function &it) {
    return it.is_lambda && it.body < at && at < it.end;
  });
}

inline void reject_mistakes(const Tokens &tokens, const Outline &outline) {
  bool own_warp_size = outline.members.count("warpSize") != 0;
  for (const Variable &variable : outline.variables)
    own_warp_size |= tokens[variable.name].text == "warpSize";
  for (const Function &function : outline.functions) {
    if (function.is_global) check_kernel(tokens, function);
    for (size_t at = function.body; function.body != 0 && at + 2 < function.end; at++) {
      const std::string &text = tokens[at].text;
      if (!is_name(text) || (!function.is_lambda && is_in_lambda(outline, at))) continue;
      if (is_one_of(tokens[at + 1].text, " ( < ")) check_launch(tokens, outline, function, at);
      if (text == "__shared__") check_no_initial_value(tokens, at);
      if (text == "warpSize" && !own_warp_size) check_not_constant(tokens, function, at);
      check_keyword(tokens, function, at);
    }
  }
  for (const Variable &variable : outline.variables) {
    const size_t shared = position_of(tokens, variable.first, variable.name, "__shared__");
    if (shared != 0) check_no_initial_value(tokens, shared);
  }
}
