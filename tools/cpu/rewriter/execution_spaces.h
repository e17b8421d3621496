// Stops the build where device code calls a function of the host's, or the host one of the
// device's, as nvcc does. It goes by names, so a name that could also mean something else passes.
#pragma once

#include "errors.h"
#include "outline.h"

// Of the C and C++ libraries, a GPU has these, the maths, and what is worked out while compiling.
constexpr const char *kLibraryOnDevice =
    " printf malloc free alloca memcpy memset clock abs labs llabs __assert_fail move forward"
    " initializer_list declval integral_constant true_type false_type index_sequence"
    " make_index_sequence byte ";
constexpr const char *kHostHeaders = " stdio.h stdlib.h string.h time.h unistd.h ctype.h omp.h ";
constexpr const char *kMathHeaders = " math.h mathcalls.h cmath std_abs.h ";
// After  using namespace std;  these may stand alone.
constexpr const char *kAlgorithms = " swap sort reverse fill copy accumulate clamp make_pair ";
constexpr const char *kStreams = " cout cerr cin ";
constexpr const char *kHostClasses =
    " vector string list deque queue priority_queue stack set map unordered_set unordered_map"
    " mt19937 default_random_engine function unique_ptr shared_ptr mutex atomic ";
// Their members are constexpr, so --expt-relaxed-constexpr lets a kernel use them.
constexpr const char *kConstexprClasses = " array pair tuple complex ";
constexpr const char *kDeviceBuiltIns =
    " __syncthreads __syncwarp __threadfence __shfl_sync __shfl_down_sync __shfl_xor_sync"
    " atomicAdd atomicSub atomicMin atomicMax atomicExch atomicCAS atomicInc ";

inline void reject_host_function(const Token &name, const std::string &advice) {
  reject(name,
         "device code uses " + name.text + ", which is only for the host [host-function-in-kernel]",
         "A GPU can run only what was compiled for it.\n  " + advice);
}

// The sides that the program's functions of one name are for.
struct Sides {
  bool host, device;
  bool is_defined;  // In this file.
};

class CallChecker {
 public:
  CallChecker(const Tokens &tokens, const Outline &outline) : tokens_(tokens), outline_(outline) {
    for (const Function &function : outline.functions) note_sides(function);
    for (size_t at = 1; at + 1 < tokens.size(); at++) {
      if (tokens[at].is_programs()) continue;
      // A program never calls what is in the runtime's own namespace.
      if (tokens[at].text == "cuda_kit") {
        at = tokens[at + 1].text == "{" ? partner(tokens, at + 1) : at + 2;
      } else if (tokens[at + 1].text[0] == '(') {
        note_library_name(at);
      }
    }
  }

  void check(const Function &function) const {
    if (function.is_only_for_device()) {
      for (size_t at = function.first; at < function.end; at++) check_class(function, at);
      for_each_name(tokens_, function, [&](size_t at) { check_on_device(function, at); });
    } else if (!function.runs_on_device() && !function.is_constexpr) {
      for_each_name(tokens_, function, [&](size_t at) { check_on_host(function, at); });
    }
  }

  void check(const Variable &variable) const {
    const auto has = [&](const char *word) {
      return contains(tokens_, variable.first, variable.name, word);
    };
    if (has("*") || !(has("__device__") || has("__constant__"))) return;
    for (size_t at = variable.first; at < variable.name; at++) {
      if (is_standard(at) && is_one_of(tokens_[at].text, kHostClasses)) reject_class(at);
    }
  }

 private:
  void note_sides(const Function &function) {
    // The compiler writes a function that is  = default  for both sides.
    const bool is_for_both = (function.is_constexpr && options().relaxes_constexpr) ||
                             tokens_[function.end - 2].text == "default";
    Sides &sides = sides_[tokens_[function.name].text];
    sides.is_defined |=
        function.body != 0 || function.is_global || tokens_[function.end - 3].text == "=";
    sides.host |= is_for_both || !function.is_device || function.is_host;
    sides.device |= is_for_both || function.runs_on_device();
  }

  void note_library_name(size_t at) {
    const Token &token = tokens_[at];
    const std::string &path = token.file->name, header = path.substr(path.rfind('/') + 1);
    const bool is_api_call = starts_with(token.text.c_str(), "cuda") && token.text.size() > 4 &&
                             isupper(static_cast<unsigned char>(token.text[4])) != 0;
    if (is_one_of(header, kMathHeaders)) {
      maths_.insert(token.text);
    } else if (is_one_of(header, kHostHeaders) || is_api_call) {
      // Not every word before a parenthesis is a function that is being declared.
      const std::string &type = tokens_[at - 1].text;
      const bool is_declared = type == "*" || (is_name(type) && !is_one_of(type, " return else "));
      if (is_declared && token.text[0] != '_' && !is_one_of(token.text, kBuiltInTypes) &&
          !is_one_of(token.text, " sizeof noexcept throw ")) {
        host_library_.insert(token.text);
      }
    } else if (path.find("/c++/") == std::string::npos) {
      other_libraries_.insert(token.text);
    }
  }

  bool is_qualified(size_t at) const {
    return tokens_[at - 1].text == "::" && tokens_[at - 2].text == "std" &&
           (tokens_[at - 3].text != "::" || !tokens_[at - 3].gap.empty());  // Not cuda::std::
  }

  // Whether the name can only be the C++ library's.
  bool is_standard(size_t at) const {
    if (is_qualified(at)) return true;
    const std::string &name = tokens_[at].text;
    if (is_one_of(tokens_[at - 1].text, " :: . -> ") || sides_.count(name) != 0) return false;
    for (size_t other = 1; other <= at; other++) {
      if (tokens_[other].text != name || !tokens_[other].is_programs()) continue;
      if (follows_type(tokens_, other) || tokens_[other - 1].text == "}") return false;
      if (is_qualified(other) && tokens_[other - 3].text == "using") return true;
      if (tokens_[other - 1].text == "::" && !is_qualified(other)) return false;
    }
    return uses_namespace_std();
  }

  bool uses_namespace_std() const {
    for (size_t at = 2; at + 1 < tokens_.size(); at++) {
      if (tokens_[at].is_programs() && tokens_[at].text == "std" &&
          tokens_[at - 2].text == "using") {
        return true;
      }
    }
    return false;
  }

  void reject_class(size_t at) const {
    reject_host_function(tokens_[at],
                         "Use a plain array or struct, and hand the kernel a pointer.");
  }

  // `at` may be the type of a parameter or of a local variable.
  void check_class(const Function &function, size_t at) const {
    const std::string &type = tokens_[at].text;
    const bool is_constexpr = is_one_of(type, kConstexprClasses);
    if (is_constexpr ? options().relaxes_constexpr : !is_one_of(type, kHostClasses)) return;
    size_t name = after_template_arguments(tokens_, at);
    if (tokens_[name].text == "&") name++;
    if (!is_name(tokens_[name].text) || !is_standard(at)) return;
    bool calls_member =
        at > function.body && type != "array" && is_one_of(tokens_[name + 1].text, " ; ( { ");
    for (size_t use = name; (use = position_of(tokens_, use + 1, function.end - 2,
                                               tokens_[name].text.c_str())) != 0;) {
      calls_member |= tokens_[use + 1].text == "[" ||
                      (tokens_[use + 1].text == "." && tokens_[use + 3].text == "(");
    }
    if (calls_member) reject_class(at);
  }

  // `at` is followed by a call's parentheses.
  bool is_host_library_call(size_t at) const {
    const std::string &name = tokens_[at].text;
    if (is_one_of(name, kLibraryOnDevice) || is_one_of(tokens_[at - 1].text, " . -> "))
      return false;
    if (host_library_.count(name) != 0 && sides_.count(name) == 0) {
      return tokens_[at - 1].text != "::" || is_qualified(at);
    }
    if (options().relaxes_constexpr) return false;
    if (!is_qualified(at)) return is_one_of(name, kAlgorithms) && is_standard(at);
    const bool is_type = starts_with(name.c_str(), "is_") ||
                         (name.size() > 2 && name.rfind("_t") == name.size() - 2);
    return !is_type && (maths_.count(name) == 0 || is_one_of(name, " min max "));
  }

  // As in  Point p(1, 2);  With one argument that is no number, it may be a copy.
  bool is_construction(size_t type) const {
    const size_t open = type + (is_name(tokens_[type + 1].text) ? 2 : 1);
    if (tokens_[open].text != "(") return false;
    return is_number(tokens_[open + 1].text) ||
           tokens_[find(tokens_, open + 1, " , ) ")].text == ",";
  }

  // Whether the name at `at` is called, and can mean nothing but the program's functions.
  bool is_own_call(const Function &function, size_t at) const {
    const std::string &name = tokens_[at].text;
    if (is_qualified(at) || maths_.count(name) != 0 || other_libraries_.count(name) != 0 ||
        is_one_of(name, kLibraryOnDevice) || outline_.members.count(name) != 0) {
      return false;
    }
    if (is_class(name)) return is_construction(at);
    return is_called(at) && !declares(tokens_, function, name);
  }

  bool is_class(const std::string &name) const {
    for (size_t at = 1; (at = position_of(tokens_, at + 1, tokens_.size(), name.c_str())) != 0;) {
      if (is_one_of(tokens_[at - 1].text, " struct class ")) return true;
    }
    return false;
  }

  bool is_called(size_t at) const {
    return tokens_[after_template_arguments(tokens_, at)].text == "(";
  }

  void check_on_device(const Function &function, size_t at) const {
    const Token &name = tokens_[at];
    const auto own = sides_.find(name.text);
    if (own != sides_.end() && !own->second.device && is_own_call(function, at)) {
      reject_host_function(
          name, "Declare it __device__, or __host__ __device__ if the host calls it too.");
    } else if (own != sides_.end() && !own->second.is_defined && !options().is_relocatable &&
               is_own_call(function, at)) {
      reject(name, "device code calls " + name.text + ", which this file does not define",
             "Define it in a header, or compile with -rdc=true.");
    } else if (is_one_of(name.text, kStreams) && tokens_[at + 1].text == "<" && is_standard(at)) {
      reject_host_function(name, "To print from a kernel, use printf.");
    } else if (name.text == "numeric_limits" && !options().relaxes_constexpr && is_standard(at)) {
      if (tokens_[after_template_arguments(tokens_, at) + 2].text != "(") return;
      reject_host_function(name,
                           "Use INT_MAX, FLT_MAX or INFINITY, or keep the value in a "
                           "constexpr variable outside the function.");
    } else if (is_called(at) && is_host_library_call(at) &&
               !declares(tokens_, function, name.text)) {
      reject_host_function(
          name,
          is_one_of(name.text, " min max ")
              ? "Leave out std::, since CUDA has a " + name.text + " of its own."
              : "Do this on the host, and pass the result to the kernel. To print, use printf.");
    }
  }

  void check_on_host(const Function &function, size_t at) const {
    const Token &name = tokens_[at];
    const auto own = sides_.find(name.text);
    const bool is_only_for_device =
        own == sides_.end()
            ? is_one_of(name.text, kDeviceBuiltIns)
            : !own->second.host && is_own_call(function, at) && !is_in_library(tokens_, name.text);
    if (!is_only_for_device) return;
    reject(name, "the host calls " + name.text + ", which is only for the device",
           own == sides_.end() ? "Call it in a kernel, and check that the kernel is __global__."
                               : "Call it in a kernel, or declare it __host__ __device__.");
  }

  const Tokens &tokens_;
  const Outline &outline_;
  std::map<std::string, Sides> sides_;
  Names maths_, host_library_, other_libraries_;
};

inline void reject_calls_to_wrong_side(const Tokens &tokens, const Outline &outline) {
  const CallChecker checker(tokens, outline);
  for (const Function &function : outline.functions) {
    if (function.body != 0) checker.check(function);
  }
  for (const Variable &variable : outline.variables) checker.check(variable);
}
