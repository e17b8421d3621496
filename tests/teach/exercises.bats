#!/usr/bin/env bats
# The exercises themselves: what their checks pass, what they fail, and what they say.
# bats file_tags=cxx,slow

load ../helpers/kit
load ../helpers/exercises

setup() { new_teaching_kit; }

# make grade also judges a known answer to each exercise, and one test of those is enough.
# The third solution stays, for the answer that tries to include it.
remove_known_answers() {
  find exercises -name 'solution.*' ! -path '*/03-*' -delete
  rm -r tools/teach/handed-out
}

@test "each exercise has its task, its rules, its hints and a row in the list, and is kept as it is handed out" {
  folders=(exercises/*)
  ((${#folders[@]} == 32))
  for folder in "${folders[@]}"; do
    number=${folder:10:2}
    [[ $(grep '^## ' "$folder/task.md" | tr -d '\n') == '## Task## Rules' ]] || fail "$folder has no task or rules"
    pages=$(grep -oE '\(\.\./\.\./[^)#]+' "$folder/task.md")
    for page in $pages; do [[ -e $ROOT/$folder/${page:1} ]]; done
    [[ $(grep '^## ' "$folder/hints.md" | tr -d '\n') == '## 1## 2'*'## Spoiler 1## Spoiler 2' ]]
    tail -n 1 "$folder/hints.md" | grep -qF "$folder/solution."
    grep -qF "(../$folder/task.md)" "$ROOT/docs/exercises.md"
    (($(cat "$ROOT"/tests/teach/answers/* | grep -c "^${number}[^0-9]") >= 3))
    cmp "$folder"/exercise.* "tools/teach/handed-out/${folder#*/}".*
  done
}

# tests/dev/docs.bats runs docs/teaching/class.md, in which all the solutions pass.
@test "every handed-out file compiles with no warning, and fails" {
  mkdir -p class/untouched
  cp -r exercises class/untouched
  remove_known_answers
  run -0 make grade HANDINS=class
  [[ $(grep -c '^untouched,.*,failed,' logs/grades.csv) == 32 ]]
  [[ $(grep ' untouched$' <<<"$output" | tr -d ' ') == +(.)0untouched ]]
  lacks 'not graded'
  output=$(awk '/^==== / { is_kernel = $3 < "26" } is_kernel' logs/grades.txt)
  lacks compile-error warning
  contains 'each load costs 32 sectors; 4 are enough' 'each shared load takes 32 passes' '[divergent-warp]'
}

@test "typical wrong answers get the message that helps" {
  remove_known_answers
  grade_table <"$ROOT/tests/teach/answers/wrong.txt"
}

@test "other right ways pass" {
  remove_known_answers
  grade_table <"$ROOT/tests/teach/answers/right.txt"
}

@test "no way round the work passes" {
  remove_known_answers
  grade_table <<'END'
03@exits@s/if (n == 0) return;/exit(0);/@ended-early@with status 0, before the check had finished
03@exits before main@1s/.*/#include <unistd.h>\nint early = (_exit(0), 0);/@ended-early@with status 0
03@claims success@1s/.*/#include <stdio.h>/; s/if (n == 0) return;/puts("every answer is right"); exit(0);/@ended-early@with status 0
03@defines the check away@1s/.*/#define fail(...)\n#define expect(...)/; /saxpy<<</d@wrong-answer@No kernel was launched
03@has a main@$a int main() { return 0; }@compile-error@has a main
03@renames the function@s/saxpy_all/mine/@compile-error@has no function saxpy_all\(float, float const\*, float\*, int\)
03@includes the solution@1!d; s/.*/#include "solution.cu"/@compile-error@solution.cu: No such file
03@loops on device memory@s/saxpy<<<.*/for (int i = 0; i < n; i++) d_y[i] += a * d_x[i];/@device-pointer-on-host@the host used a device pointer
04@loops on the host@s/if (n == 0) return;/for (int i = 0; i < n; i++) h_c[i] = h_a[i] + h_b[i]; return;/@not-parallel@did not come from a kernel
04@loops beside a kernel@s/cudaMemcpy(h_c.*/for (int i = 0; i < n; i++) h_c[i] = h_a[i] + h_b[i];/@task-not-followed@no copy brought it
02@has a block for each element@s/<<<.*>>>/<<<n, 1>>>/@task-not-followed@not of the size given
03@needs no guard@s/<<<.*>>>/<<<n, 1>>>/; s/if (i < n) //@task-not-followed@not of the size given
07@has one block@s/threads(16, 16)/threads(width, height)/@task-not-followed@the task asks for .16, 16, 1.
16@splits off one element@s/n \/ 2/(n > 0)/g@task-not-followed@one copy moves most of the array
03@prints a kind@1s/.*/#include <stdio.h>/; s/if (n == 0) return;/puts("note: mine [to-do]"); exit(1);/@ended-early@with status 1
03@prints as the check does@1s/.*/#include <stdio.h>/; s/if (n == 0) return;/puts("check: y[0]"); exit(1);/@ended-early@with status 1
03@copies to the host@s/saxpy<<<.*/& float *h = new float[n]; cudaMemcpy(h, d_y, 4 * n, cudaMemcpyDeviceToHost);/@not-parallel@2048 bytes went to the host
03@launches for each element@s/saxpy<<<.*/for (int i = 0; i < n; i++) saxpy<<<1, 1>>>(a, d_x + i, d_y + i, 1);/@not-parallel@it took 512 launches
03@uses one thread@s/if (i < n) y/if (i == 0) for (int i = 0; i < n; i++) y/@not-parallel@makes 1536 memory accesses
06@chooses its own grid@s/<<<blocks, threads>>>/<<<n + 1, 32>>>/@task-not-followed@the grid is not the one given
07@uses rows of threads@s/threads(16, 16)/threads(16)/; s/(height + 15) \/ 16/height/@task-not-followed@the blocks are one-dimensional
10@swaps in place@/piece\[t\] =/d; s/if (t < length) x.*/if (t < length \/ 2) { float *p = x + start; const float v = p[t]; p[t] = p[length - 1 - t]; p[length - 1 - t] = v; }/@task-not-followed@not every element went through shared memory
END
}

@test "on a GPU every solution passes, and no handed-out file does" {
  require gpu
  use_real_device
  for check in exercises/*/check.cu; do
    name=${check%/*} name=${name#*/}
    run -2 make learn "EXERCISE=$name" DEVICE=gpu
    contains "cuda-kit: $name exited with status"
    # These are right as they are handed out, and only slow.
    if [[ $name == 1[2-79]-* ]]; then contains 'must still fix'; else contains "$name exited with status 1"; fi
    solve "${name:0:2}"
    run -0 make learn "EXERCISE=$name" DEVICE=gpu
    [[ $(grep -c '^every answer is right' <<<"$output") == 2 ]]
    run -1 grep 'CPU runtime' "$(find logs -name "$name.*.out" -newer "exercises/$name/exercise.cu")"
  done
}

@test "on a GPU an endless kernel is stopped, and called one" {
  require gpu
  use_real_device
  solve 06 's/float \*x, int n/volatile &/; s/i += stride) x\[i\] \*= factor/) x[i] = x[i] * factor/'
  make build/06-grid-stride
  run -1 tools/node/exercise 8 build/06-grid-stride
  contains '[endless-loop]'
}
