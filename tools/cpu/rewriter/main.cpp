// Turns preprocessed CUDA into plain C++ that calls include/cuda_kit/launch.h.
// Usage: rewrite LACKS_FILE [--checked] <cuda.ii >plain.ii
#include <stdio.h>

#include "calls.h"
#include "host_functions.h"
#include "kernels.h"
#include "mistakes.h"
#include "refuse.h"
#include "tokens.h"
#include "variables.h"

namespace {

// Whether the brace at `at` follows `namespace NAME` or `extern "C"`.
bool opens_namespace(const Tokens &tokens, size_t at) {
  if (tokens[at - 1].text[0] == '"') return true;
  while (at > 1 && tokens[at].text != "namespace" &&
         (is_name(tokens[at - 1].text) || tokens[at - 1].text == "::")) {
    at--;
  }
  return tokens[at].text == "namespace";
}

void rewrite(Tokens &tokens) {
  int depth = 0;  // Of braces, counted from the first that opens no namespace.
  std::vector<std::string> scopes = {""};
  for (size_t at = 1; at + 1 < tokens.size(); at++) {
    const std::string &text = tokens[at].text, &before = tokens[at - 1].text;
    const char first = text[0];
    if (first == '{' && (depth > 0 || !opens_namespace(tokens, at))) {
      depth++;
    } else if (first == '{') {
      scopes.push_back(scopes.back() + (is_name(before) ? before + "::" : ""));
    } else if (first == '}' && depth > 0) {
      depth--;
    } else if (first == '}' && scopes.size() > 1) {
      scopes.pop_back();
    }
    if (first == '<' && is_launch(tokens, at)) rewrite_launch(tokens, at);
    if (first != '_' || text.back() != '_') continue;

    if (text == "__global__") {
      rewrite_kernel(tokens, at);
    } else if (text == "__shared__") {
      rewrite_shared(tokens, at, depth > 0, scopes.back());
    } else if (is_one_of(text, " __device__ __constant__ __managed__ ")) {
      rewrite_device(tokens, at, depth > 0);
    } else if (text == "__host__" || (text == "__noinline__" && !is_one_of(before, " ( , :: "))) {
      tokens[at].text.clear();  // __noinline__ is also the name of a gcc attribute.
    }
  }
}

}  // namespace

int main(int argc, char **argv) {
  is_checked() = argc == 3 && strcmp(argv[2], "--checked") == 0;
  if (argc != 2 && !is_checked()) {
    fprintf(stderr, "Usage: rewrite LACKS_FILE [--checked] <cuda.ii >plain.ii\n");
    return 2;
  }
  const std::string source = read_all(stdin);

  Tokens includes;
  Tokens tokens = split(source, includes);
  const std::vector<Lack> lacks = read_lacks(argv[1]);
  refuse_listed(includes, lacks);
  refuse_listed(tokens, lacks);
  reject_mistakes(tokens);
  reject_host_functions(tokens);
  rewrite_calls(tokens);
  rewrite(tokens);

  std::string plain;
  for (const Token &token : tokens) plain.append(token.gap).append(token.text);
  if (fwrite(plain.data(), 1, plain.size(), stdout) != plain.size() || fflush(stdout) != 0) {
    perror("CPU runtime: cannot write the rewritten source");
    return 1;
  }
  return 0;
}
