// Reads a source file for the page, unless its lines may not be those that were compiled.
#pragma once

#include <string>
#include <vector>

namespace cuda_kit {
namespace page {

class SourceFile {
 public:
  // `last_counted` is the highest line that has a count.
  SourceFile(const char *path, int last_counted);

  // Why its text is not shown, as the end of a sentence. Null if its text is shown.
  const char *problem() const { return problem_; }
  // From 1. It is empty if there is no such line to show.
  const char *line(int number) const;
  // The lines to show with this one: its function, or the nearest part of a long function.
  int context_start(int number) const;
  int context_end(int number) const;

 private:
  const char *read(const char *path);
  void split_lines(const std::string &text);
  const char *doubt_about_lines(int last_counted) const;
  int line_count() const { return lines_.size(); }
  bool ends_function(int number) const;

  std::vector<std::string> lines_;
  const char *problem_;
};

}  // namespace page
}  // namespace cuda_kit
