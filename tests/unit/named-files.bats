#!/usr/bin/env bats
# The files that a job's command names, whose changes are reported.
# shellcheck disable=SC2329

load ../helpers/kit

@test "a file is found as a word, after an =, after a cd and in an inner shell's line" {
  plain_environment
  mkdir "$WORK/sub"
  touch "$WORK"/{a.py,'b c.py',sub/d.py}
  named() {
    enter_project "$WORK"
    read_typed_settings "$@"
    apply_layers
    : >"$scratch/record"
    note_named_files
    record_values "$scratch/record" FILE | cut -d ' ' -f 2- | paste -sd ,
  }
  check_table named <<'TABLE'
--|python|a.py|gone.py|=a.py
--|python|b c.py|--config=a.py|=a.py,b c.py
ARGS=-f "b c.py"|=b c.py
CMD=python a.py>out; true|=a.py
CMD=cd sub && python d.py a.py|=sub/d.py
--|bash|-c|cd sub; python 'd.py'|=sub/d.py
CMD=bash -c "python a.py"|=a.py
TABLE
}
