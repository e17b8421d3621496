// Splits preprocessed C++ into tokens. Printing each token's gap and text gives the input back,
// so a rewrite that changes only texts keeps every line number.
#pragma once

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <string>
#include <vector>

struct Token {
  std::string gap;   // The white space and line markers before it.
  std::string text;  // Punctuation comes a character at a time, but for :: and ->.
  const std::string *file;
  int line;
  bool in_system_header;
  bool in_runtime_header() const { return file->find("tools/cpu/include/") != std::string::npos; }
};
using Tokens = std::vector<Token>;

inline std::string read_all(FILE *file) {
  std::string text;
  char buffer[1 << 16];
  while (feof(file) == 0 && ferror(file) == 0)
    text.append(buffer, fread(buffer, 1, sizeof buffer, file));
  return text;
}

inline bool is_name_character(char c) {
  return isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || (c & 0x80) != 0;
}

inline bool is_name(const std::string &text) {
  return is_name_character(text[0]) && isdigit(static_cast<unsigned char>(text[0])) == 0;
}

inline bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// Whether `text` is one of `words`, which begin and end with a space.
inline bool is_one_of(const std::string &text, const char *words) {
  return strstr(words, (" " + text + " ").c_str()) != nullptr;
}

inline const char *end_of_quoted(const char *at) {
  const char quote = *at++;
  for (; *at != 0 && *at != quote && *at != '\n'; at++) {
    if (*at == '\\' && at[1] != 0) at++;
  }
  return *at == quote ? at + 1 : at;
}

inline const char *end_of_raw_string(const char *quote) {
  const std::string close = ")" + std::string(quote + 1, strcspn(quote + 1, "(")) + "\"";
  const char *end = strstr(quote, close.c_str());
  return end != nullptr ? end + close.size() : strchr(quote, 0);
}

inline const char *end_of_token(const char *at) {
  if (*at == '#') return at + strcspn(at, "\n");
  if (*at == '"' || *at == '\'') return end_of_quoted(at);
  if ((at[0] == ':' && at[1] == ':') || (at[0] == '-' && at[1] == '>')) return at + 2;
  if (!is_name_character(*at)) return at + 1;
  const bool is_number = isdigit(static_cast<unsigned char>(*at)) != 0;
  while (is_name_character(*at) || (is_number && *at == '\'')) at++;
  return *at == '"' && at[-1] == 'R' ? end_of_raw_string(at) : at;
}

// Takes in the directive in next.text. Those that the compiler needs join the next token's gap.
inline void read_directive(Token &next, Tokens &includes) {
  const char *text = next.text.c_str();
  const char *name = strpbrk(text, "<\"");
  if (starts_with(text, "#include") && name != nullptr) {
    includes.push_back(next);
    includes.back().text = "<" + std::string(name + 1, strcspn(name + 1, ">\"")) + ">";
    return;
  }
  if (starts_with(text, "#pragma unroll") || starts_with(text, "#pragma nv_")) return;
  if (starts_with(text, "# ") && name != nullptr) {  // # LINE "FILE" FLAGS
    const char *flags = end_of_quoted(name);
    next.line = static_cast<int>(strtol(text + 2, nullptr, 10)) - 1;
    next.file = new std::string(name + 1, flags - 1);
    next.in_system_header = strchr(flags, '3') != nullptr;
  }
  next.gap += next.text;
}

// The first and last tokens are empty, so that every real one has neighbours. The #include lines
// that the preprocessor's -dI left go to `includes`, as <name>.
inline Tokens split(const std::string &source, Tokens &includes) {
  Tokens tokens;
  tokens.reserve(source.size() / 3);
  Token next = {"", "", new std::string, 1, false};
  tokens.push_back(next);
  for (const char *at = source.c_str(), *end = nullptr; *at != 0; at = end) {
    if (isspace(static_cast<unsigned char>(*at)) != 0) {
      for (end = at; isspace(static_cast<unsigned char>(*end)) != 0; end++) {
        if (*end == '\n') next.line++;
      }
      next.gap.append(at, end - at);
      continue;
    }
    end = end_of_token(at);
    next.text.assign(at, end - at);
    if (*at == '#') {
      read_directive(next, includes);
      continue;
    }
    tokens.push_back(next);
    next.gap.clear();
  }
  next.text.clear();
  tokens.push_back(next);
  return tokens;
}

// The bracket that pairs with the one at `at`, going by `step`; an empty end token if none does.
inline size_t partner(const Tokens &tokens, size_t at, int step = 1) {
  for (int depth = 0; at > 0 && at + 1 < tokens.size(); at += step) {
    const char c = tokens[at].text[0];
    if (c == '(' || c == '[' || c == '{') depth++;
    if (c == ')' || c == ']' || c == '}') depth--;
    if (depth == 0) break;
  }
  return at;
}

// The first token from `at` on that is one of `words` and not inside brackets.
inline size_t find(const Tokens &tokens, size_t at, const char *words) {
  while (at + 1 < tokens.size() && !is_one_of(tokens[at].text, words)) {
    at = is_one_of(tokens[at].text, " ( [ { ") ? partner(tokens, at) + 1 : at + 1;
  }
  return at < tokens.size() ? at : tokens.size() - 1;
}

// The position of `word` in [at, end), or 0.
inline size_t position_of(const Tokens &tokens, size_t at, size_t end, const char *word) {
  for (; at < end; at++) {
    if (tokens[at].text == word) return at;
  }
  return 0;
}
