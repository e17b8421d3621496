#include "html.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

namespace cuda_kit {
namespace page {
namespace {

constexpr int kMostCharacters = 400;
constexpr unsigned kReplacementCharacter = 0xFFFD;

FILE *html_file;

// Decodes one character and moves past it. A byte that is not part of UTF-8 is taken as Latin-1.
unsigned read_character(const unsigned char *&text) {
  const unsigned first = *text++;
  const bool starts_sequence = first >= 0xC2 && first <= 0xF4;
  if (!starts_sequence) return first;
  const int more_bytes = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
  unsigned code = first & (0x3F >> more_bytes);
  for (int i = 0; i < more_bytes; i++) {
    const bool continues_sequence = (text[i] & 0xC0) == 0x80;
    if (!continues_sequence) return first;
    code = code << 6 | (text[i] & 0x3F);
  }
  text += more_bytes;
  return code;
}

bool is_safe_to_show(unsigned code) {
  const bool is_control = (code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0);
  const bool reorders_text =
      (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return !is_control && !reorders_text;
}

// The file is all ASCII, whatever the text was.
void write_escaped(const char *text) {
  const unsigned char *next = reinterpret_cast<const unsigned char *>(text);
  for (int count = 0; *next != 0 && count < kMostCharacters; count++) {
    unsigned code = read_character(next);
    if (!is_safe_to_show(code)) code = kReplacementCharacter;
    if (code > '~' || strchr("<>&\"'", static_cast<int>(code)) != nullptr) {
      fprintf(html_file, "&#%u;", code);
    } else {
      fputc(static_cast<int>(code), html_file);
    }
  }
  if (*next != 0) fputs(" [&hellip; cut short]", html_file);
}

[[noreturn]] void fail_to_write(const char *path) {
  warn("cannot write %s", path);
  _exit(1);
}

}  // namespace

void open_html(const char *path) {
  html_file = fopen(path, "w");
  if (html_file == nullptr) fail_to_write(path);
}

void close_html(const char *path) {
  // The last line shows that the page is whole, so it must not follow a write that has failed.
  if (fflush(html_file) != 0 || ferror(html_file) != 0) fail_to_write(path);
  fputs("</html>\n", html_file);
  if (fclose(html_file) != 0) fail_to_write(path);
}

void write_markup(const char *markup) { fputs(markup, html_file); }

void html(const char *format, ...) {
  va_list values;
  va_start(values, format);
  for (const char *next = format; *next != 0; next++) {
    if (*next != '%') {
      fputc(*next, html_file);
      continue;
    }
    next += 1 + strspn(next + 1, "l");  // To the conversion's last letter.
    if (*next == 's') write_escaped(va_arg(values, const char *));
    if (*next == 'd') fprintf(html_file, "%d", va_arg(values, int));
    if (*next == 'u') fprintf(html_file, "%llu", va_arg(values, unsigned long long));
  }
  va_end(values);
}

}  // namespace page
}  // namespace cuda_kit
