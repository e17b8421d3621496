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

// make profile says when its build began, in nanoseconds. The time of the file's last change of
// status also tells of an older file that was moved into its place.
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
  for (int i = 0; i < line_count_; i++) {
    if (renumbers_lines(lines_[i])) problem_ = "has a #line directive, which changes line numbers";
  }
  if (problem_ == nullptr && line_count_ < last_counted) {
    problem_ = "has fewer lines than the file that was compiled";
  }
  if (problem_ != nullptr) line_count_ = 0;
}

SourceFile::~SourceFile() {
  delete[] text_;
  delete[] lines_;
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
  text_ = new char[status.st_size + 1]();
  const size_t bytes = fread(text_, 1, status.st_size, file);
  fclose(file);
  split_lines(text_ + bytes);
  return nullptr;
}

// As for the compiler, a line ends with LF, CR LF or CR, and a byte order mark is not text.
void SourceFile::split_lines(char *end) {
  char *const start = strncmp(text_, "\xEF\xBB\xBF", 3) == 0 ? text_ + 3 : text_;
  int most_lines = 1;
  for (char *next = start; next < end; next++) {
    if (*next == 0) *next = ' ';
    if (*next == '\n' || *next == '\r') most_lines++;
  }
  lines_ = new const char *[most_lines];
  for (char *next = start; next < end && line_count_ < most_lines;) {
    lines_[line_count_++] = next;
    char *line_end = next + strcspn(next, "\r\n");
    next = line_end + (strncmp(line_end, "\r\n", 2) == 0 ? 2 : 1);
    *line_end = 0;  // NOLINT(clang-analyzer-security.ArrayBound): the text ends with a 0
  }
}

const char *SourceFile::line(int number) const {
  return number >= 1 && number <= line_count_ ? lines_[number - 1] : "";
}

int SourceFile::context_start(int number) const {
  if (problem_ != nullptr) return number;
  int start = number;
  while (start > 1 && start > number - kMostLinesBefore && line(start - 1)[0] != '}') {
    if (strstr(line(start), "__global__") != nullptr) break;
    if (strstr(line(start), "__device__") != nullptr) break;
    start--;
  }
  return strncmp(line(start - 1), "template", 8) == 0 ? start - 1 : start;
}

int SourceFile::context_end(int number) const {
  int end = number;
  while (end < line_count_ && end < number + kMostLinesAfter && line(end)[0] != '}') end++;
  return end;
}

}  // namespace page
}  // namespace cuda_kit
