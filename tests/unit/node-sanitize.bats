#!/usr/bin/env bats
# tools/node/sanitize, with stand-ins that print as NVIDIA's checkers do.

load ../helpers/kit

setup() {
  plain_environment
  cd "$ROOT" || return
}

# on_node LINE...: the node's script, when compute-sanitizer prints these lines and fails.
on_node() {
  printf '========= %s\n' "$@" >"$WORK/said"
  write_command compute-sanitizer "cat '$WORK/said'; exit 1"
  run tools/node/sanitize --go-on memcheck program
}

@test "a finding on a GPU is said again at the end, with its line and its kind" {
  while IFS='|' read -r first last kind; do
    on_node "$first" '    at add(float *, int)+0x100 in add.cu:14' '    by thread (1,0,0) in block (0,0,0)' "$last" \
      '    Host Frame: main in add.cu:30' 'ERROR SUMMARY: 1 error'
    ((status == 1))
    [[ ${lines[-1]} == "sanitize: add.cu:14: $first [$kind]" ]]
  done <<'END'
Invalid __global__ write of size 4 bytes|    Access to 0x10 is out of bounds|illegal-address
Invalid __global__ read of size 16 bytes|    Access at 0x18 is misaligned|misaligned-address
Uninitialized __global__ memory read of size 4 bytes|    Address 0x10|uninitialised-read
Barrier error detected. Divergent thread(s) in block.||divergent-barrier
END
}

@test "on a GPU a race that is only a warning fails" {
  write_command compute-sanitizer 'printf "========= %s\n" "Warning: Race reported between Write access at f()+0x10 in a.cu:7" \
    "RACECHECK SUMMARY: 1 hazard displayed (0 errors, 1 warning)"'
  run -1 tools/node/sanitize racecheck program
  [[ ${lines[-1]} == 'sanitize: a.cu:7: a race in shared memory [missing-barrier]' ]]
}

@test "an old stack gets cuda-memcheck, and no option that it lacks" {
  # shellcheck disable=SC2016
  write_command cuda-memcheck '[[ $1 == --help ]] || echo "cuda-memcheck $*"'
  run -0 tools/node/sanitize memcheck program
  has_line 'cuda-memcheck --tool memcheck --error-exitcode 1 --print-limit 3 program'
}

@test "a node with no checker fails, and says what to do" {
  run -1 tools/node/sanitize memcheck true
  contains 'neither compute-sanitizer nor cuda-memcheck' 'DEVICE=cpu'
}
