// Writes the page's file, so that text from the program can never become markup.
#pragma once

namespace cuda_kit {
namespace page {

// These two end the program if the file cannot be written.
void open_html(const char *path);
void close_html(const char *path);

// As printf, for the conversions %s, %d and %llu. The format is markup. The text for
// each %s is escaped, and cut short if it is very long.
void html(const char *format, ...) __attribute__((format(printf, 1, 2)));
void write_markup(const char *markup);

// For "1 sector" and "2 sectors".
inline const char *plural(unsigned long long count, const char *ending = "s") {
  return count == 1 ? "" : ending;
}

}  // namespace page
}  // namespace cuda_kit
