#include "source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

namespace cuda_kit {
namespace page {
namespace {

constexpr long kMostSourceBytes = 16 << 20;
constexpr int kMostLinesBefore = 20, kMostLinesAfter = 6;

// make profile says when its build began, in nanoseconds. This uses ctime and not mtime, because
// ctime also changes when an older file is moved into the source's place.
bool has_changed_since_build(const struct stat &status) {
  const char *build_start = getenv("CUDA_KIT_BUILD_START");
  if (build_start == nullptr) return false;
  const long long changed = status.st_ctim.tv_sec * 1000000000LL + status.st_ctim.tv_nsec;
  return changed > strtoll(build_start, nullptr, 10);
}

// As in  #line 7  and  # 7 "file".
bool renumbers_lines(const char *line) {
  line += strspn(line, " \t");
  if (*line != '#') return false;
  line += 1 + strspn(line + 1, " \t");
  return strncmp(line, "line", 4) == 0 || (*line >= '0' && *line <= '9');
}

}  // namespace

SourceFile::SourceFile(const char *path, int last_counted) {
  problem_ = read(path);
  if (problem_ == nullptr) problem_ = doubt_about_lines(last_counted);
  if (problem_ != nullptr) lines_.clear();
}

// Returns the problem, if there is one.
const char *SourceFile::read(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
    return "was not found from the job's folder when the program ended";
  }
  if (status.st_size > kMostSourceBytes) return "is too large";
  if (has_changed_since_build(status)) {
    return "seems to have changed since the build. Profile the program again to see its lines";
  }
  FILE *file = fopen(path, "r");
  if (file == nullptr) return "could not be read";
  std::string text(status.st_size, ' ');
  text.resize(fread(&text[0], 1, text.size(), file));
  fclose(file);
  split_lines(text);
  return nullptr;
}

// As for the compiler, a line ends with LF, CR LF or CR, and a NUL byte is a space.
void SourceFile::split_lines(const std::string &text) {
  const bool has_byte_order_mark = text.compare(0, 3, "\xEF\xBB\xBF") == 0;
  std::string line;
  for (size_t i = has_byte_order_mark ? 3 : 0; i < text.size(); i++) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    if (text[i] == '\r' || text[i] == '\n') {
      lines_.push_back(line);
      line.clear();
    } else {
      line += text[i] == 0 ? ' ' : text[i];
    }
  }
  if (!line.empty()) lines_.push_back(line);
}

const char *SourceFile::doubt_about_lines(int last_counted) const {
  for (const std::string &text : lines_) {
    if (renumbers_lines(text.c_str())) return "has a #line directive, which changes line numbers";
  }
  if (line_count() < last_counted) return "has fewer lines than the file that was compiled";
  return nullptr;
}

const char *SourceFile::line(int number) const {
  return number >= 1 && number <= line_count() ? lines_[number - 1].c_str() : "";
}

// A brace in the first column is taken as the end of a function.
bool SourceFile::ends_function(int number) const { return line(number)[0] == '}'; }

int SourceFile::context_start(int number) const {
  if (problem_ != nullptr) return number;
  int start = number;
  while (start > 1 && start > number - kMostLinesBefore && !ends_function(start - 1)) {
    if (strstr(line(start), "__global__") != nullptr) break;
    if (strstr(line(start), "__device__") != nullptr) break;
    start--;
  }
  return strncmp(line(start - 1), "template", 8) == 0 ? start - 1 : start;
}

int SourceFile::context_end(int number) const {
  int end = number;
  while (end < line_count() && end < number + kMostLinesAfter && !ends_function(end)) end++;
  return end;
}

}  // namespace page
}  // namespace cuda_kit
