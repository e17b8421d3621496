#include "causes.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>
#include <vector>

namespace cuda_kit {
namespace {

// A source file, from its first line to the line of a place.
struct Source {
  explicit Source(const Place &place) {
    const std::string line = place.line();
    name = line.substr(0, line.rfind(':'));
    const size_t count = strtoul(line.c_str() + name.size() + 1, nullptr, 10);
    FILE *file = fopen(name.c_str(), "r");
    if (file == nullptr) return;
    char *text = nullptr;
    for (size_t room = 0; lines.size() < count && getline(&text, &room, file) > 0;) {
      lines.emplace_back(text);
      lines.back() = lines.back().substr(0, lines.back().find("//"));
    }
    free(text);
    fclose(file);
    if (lines.size() < count) lines.clear();
  }
  std::string name;
  std::vector<std::string> lines;
};

bool is_in_name(char c) { return isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

// Where `name` stands as a whole word, and is no member, from `at` on.
size_t find_word(const std::string &text, const std::string &name, size_t at = 0) {
  for (; (at = text.find(name, at)) != std::string::npos; at++) {
    const bool starts = at == 0 || (!is_in_name(text[at - 1]) && text[at - 1] != '.');
    if (starts && !is_in_name(text[at + name.size()])) break;
  }
  return at;
}

// As in  name = 1  or  dim3 name(1, 2).
bool sets(const std::string &text, const std::string &name) {
  for (size_t at = 0; (at = find_word(text, name, at)) != std::string::npos; at++) {
    const char *next = text.c_str() + at + name.size();
    next += strspn(next, " ");
    if (next[0] == '=' && next[1] != '=') return true;
    if ((next[0] == '(' || next[0] == '{') && text.rfind("dim3 ", at) != std::string::npos)
      return true;
  }
  return false;
}

std::vector<std::string> names_in(const std::string &expression) {
  std::vector<std::string> names;
  for (size_t at = 0, end = 0; at < expression.size(); at = end + 1) {
    for (end = at; is_in_name(expression[end]);) end++;
    const std::string name = expression.substr(at, end - at);
    if (!name.empty() && find_word(expression, name) == at) names.push_back(name);
  }
  return names;
}

// Goes up from the last line to the start of its function.
std::string where_set(const Source &source, const std::string &expression) {
  std::vector<std::string> names = names_in(expression);
  std::string found;
  for (size_t line = source.lines.size(); line > 0; line--) {
    const std::string &text = source.lines[line - 1];
    if (text[0] == '}') break;
    for (std::string &name : names) {
      if (name.empty() || !sets(text, name)) continue;
      if (line < source.lines.size()) {
        found.insert(0, words("  %s:%zu: %s gets its value here\n", source.name.c_str(), line,
                              name.c_str()));
      }
      name.clear();
    }
    if (is_in_name(text[0])) break;
  }
  return found;
}

// From the [ at `open` to the last ] of  [row][column].
std::string subscripts_at(const std::string &text, size_t open) {
  size_t end = open;
  for (int depth = 0; end < text.size() && (depth > 0 || text[end] == '['); end++) {
    if (text[end] == '[') depth++;
    if (text[end] == ']') depth--;
  }
  return text.substr(open, end - open);
}

// In both fields, # stands for x, y or z.
struct IndexMistake {
  const char *code, *advice;
};
constexpr const char *kGridForBlock =
    "gridDim.# counts the blocks. The number of threads in a block is blockDim.#.";
constexpr const char *kGlobalIndex =
    "A global index skips blockDim.# threads for each block before its own, and adds threadIdx.#.";
constexpr const char *kGridStride =
    "A grid has gridDim.# blocks of blockDim.# threads each, so its size is their product.";
constexpr const char *kMixedDirections =
    "The three parts of an index must all use the same direction: .x, .y or .z.";
constexpr IndexMistake kIndexMistakes[] = {
    {"blockIdx.#*gridDim.#", kGridForBlock},
    {"gridDim.#*blockIdx.#", kGridForBlock},
    {"gridDim.#*blockDim.#+threadIdx.#", kGlobalIndex},
    {"blockDim.#*gridDim.#+threadIdx.#", kGlobalIndex},
    {"threadIdx.#*blockDim.#+blockIdx.#", kGlobalIndex},
    {"blockDim.#*threadIdx.#+blockIdx.#", kGlobalIndex},
    {"blockIdx.#+blockDim.#*threadIdx.#", kGlobalIndex},
    {"blockIdx.#+threadIdx.#*blockDim.#", kGlobalIndex},
    {"blockIdx.#*threadIdx.#", kGlobalIndex},
    {"threadIdx.#*blockIdx.#", kGlobalIndex},
    {"blockIdx.#+threadIdx.#", kGlobalIndex},
    {"threadIdx.#+blockIdx.#", kGlobalIndex},
    {"blockIdx.#+blockDim.#", kGlobalIndex},
    {"blockDim.#+threadIdx.#", kGlobalIndex},
    {"gridDim.#*gridDim.#", kGridStride},
    {"blockDim.#*blockDim.#", kGridStride},
    {"gridDim.#+blockDim.#", kGridStride},
    {"blockDim.#+gridDim.#", kGridStride},
    {"blockIdx.y*blockDim.x+threadIdx.y", kMixedDirections},
    {"blockIdx.x*blockDim.y+threadIdx.x", kMixedDirections},
    {"blockIdx.y*blockDim.y+threadIdx.x", kMixedDirections},
};

std::string in_direction(std::string text, char direction) {
  std::replace(text.begin(), text.end(), '#', direction);
  return text;
}

// Whether `code` stands in the line, and is not part of a longer product.
bool has_term(std::string line, const std::string &code) {
  line.erase(std::remove(line.begin(), line.end(), ' '), line.end());
  const size_t at = line.find(code);
  if (at == std::string::npos || line[at + code.size()] == '*') return false;
  return at == 0 || line[at - 1] != '*';
}

std::string doubt_about_line(const Source &source, size_t line) {
  for (const IndexMistake &mistake : kIndexMistakes) {
    for (const char direction : {'x', 'y', 'z'}) {
      const std::string code = in_direction(mistake.code, direction);
      if (!has_term(source.lines[line], code)) continue;
      return words("  %s:%zu: a guess at the cause:  %s\n  %s\n", source.name.c_str(), line + 1,
                   code.c_str(), in_direction(mistake.advice, direction).c_str());
    }
  }
  return "";
}

}  // namespace

// The kernel may call any __device__ function above it, but no other kernel.
std::string doubtful_index_above(const Place &access) {
  const Source source(access);
  std::string in_kernel, in_helpers;
  bool is_in_kernel = false;
  for (size_t line = 0; line < source.lines.size(); line++) {
    const std::string &text = source.lines[line];
    if (text.find("__device__") != std::string::npos) {
      is_in_kernel = false;
      in_kernel.clear();
    }
    if (text.find("__global__") != std::string::npos) {
      is_in_kernel = true;
      in_kernel.clear();
    }
    std::string &doubt = is_in_kernel ? in_kernel : in_helpers;
    if (doubt.empty()) doubt = doubt_about_line(source, line);
  }
  return in_kernel.empty() ? in_helpers : in_kernel;
}

bool assigns_atomic(const Place &store) {
  const Source source(store);
  return !source.lines.empty() && has_term(source.lines.back(), "=atomic");
}

std::string where_index_is_set(const Place &access, const char *array) {
  const Source source(access);
  if (source.lines.empty()) return "";
  const std::string &text = source.lines.back();
  std::string indices;
  for (size_t at = 0; (at = find_word(text, array, at)) != std::string::npos; at++) {
    indices += subscripts_at(text, at + strlen(array));
  }
  return where_set(source, indices);
}

std::string where_grid_is_set(const Place &launch) {
  const Source source(launch);
  if (source.lines.empty()) return "";
  const std::string &text = source.lines.back();
  const size_t open = text.find("<<<");
  if (open == std::string::npos) return "";
  return where_set(source, text.substr(open, text.find(">>>") - open));
}

}  // namespace cuda_kit
