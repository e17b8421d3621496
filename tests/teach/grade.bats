#!/usr/bin/env bats
# make grade: the table and the CSV, the students' names, and the limits on a hand-in.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit
load ../helpers/exercises

setup() { new_teaching_kit; }

@test "each student has a row for each exercise, in the table and in the CSV" {
  hand_in handins guest01 01 && hand_in handins guest01 02 && hand_in handins guest01 03 's/if (i < n) //'
  hand_in handins guest02 01 && hand_in handins guest02 02 '/<<</d'
  before=$(find handins -type f -exec cksum {} +)
  run -0 make grade HANDINS=handins/
  as_shown_in docs/teaching/class.md
  contains 'Their code runs as your user' 'checked 1 of 2 different answers'
  [[ $(find handins -type f -exec cksum {} +) == "$before" && -z $(find build -name '.answers*') ]]
  run -0 cat logs/grades.csv
  [[ ${lines[0]} == student,exercise,verdict,kind && ${#lines[@]} == 65 ]]
  has_line guest01,01-first-launch,passed, guest01,03-bounds-guard,failed,illegal-address \
    guest02,02-global-index,failed,wrong-answer guest02,16-two-streams,missing,
}

@test "only the student's exercise.cu counts" {
  hand_in class cheat 01 '/<<</d; 1s/.*/#include "check.h"/'
  echo 'int main() { return 0; }' >"${handin%/*}/check.cu"
  echo '#error theirs' | tee "${handin%/*}"/{check,teacher}.h
  run -0 make grade HANDINS=class EXERCISE=1
  [[ $(<logs/grades.csv) == *$'kind\ncheat,01-first-launch,failed,wrong-answer' ]]
}

@test "names stay text" {
  for student in 'two words' 'last, first' '=1+1' '-x' '@at' 'say "hi"' '$(touch ran)' $'line\nbreak' $'\e[2J' Zoë '*' .dot; do
    hand_in 'the class' "$student" 01
  done
  run -0 make grade 'HANDINS=the class' EXERCISE=1
  contains ' line?break' ' Zoë' '?[2J'
  [[ -z $(find . -name ran) ]]
  output=$(sed 's/,01-first-launch,passed,$//' logs/grades.csv)
  has_line '"two words"' '"last, first"' "'=1+1" "'-x" "'@at" '"say ""hi"""' '"$(touch ran)"' $'"line\nbreak"' Zoë '*' .dot
}

@test "an endless loop is stopped, even if it ignores the signal" {
  CUDA_KIT_TEST_ANSWER_SECONDS=1 grade_table <<'END'
01@loops on the host@s/square<<<.*/for (;;) {}/@endless-loop@exercise.cu:[0-9]+: the host is still running here
01@will not stop@1s/.*/#include <signal.h>/; s/square<<<.*/signal(SIGXCPU, SIG_IGN); for (;;) {}/@endless-loop@stopped after 1 s
END
}

@test "one bad file costs one row" {
  # It maps the same pages again and again. A virtual machine can take too long to find 1 GB of new ones.
  eat='int fd = memfd_create("", 0); if (!ftruncate(fd, 1 << 21)) for (;;) '
  eat+='{ mmap(0, 1 << 21, PROT_READ, MAP_SHARED | MAP_POPULATE, fd, 0); usleep(500); }'
  grade_table <<END
01@is right@
01@floods@1s/.*/#include <stdio.h>/; s/square<<<.*/for (;;) printf("%999d\\\\n", n);/@too-much-output@after writing 4 MB
01@eats memory@1s/.*/#include <sys\/mman.h>\\n#include <unistd.h>/; s/square<<<.*/$eat/@host-oom@over 1024 MB
01@hangs the compiler@1s/.*/#include "\/dev\/zero"/@compile-error@does not compile
01@leaves a child@1s/.*/#include <unistd.h>/; s/square<<<.*/if (!fork()) { sleep(4); execlp("touch", "touch", "${WORK//\//\\/}\/child", nullptr); }/@wrong-answer@still holds
01@is killed@1s/.*/#include <signal.h>/; s/square<<<.*/raise(SIGKILL);/@ended-early@with status 137
01@warns a lot@s/square<<<.*/$(printf 'int unused%d; ' {1..20})\\n1 << nonsense;/; 1s/.*/$(printf 'void f%d() { int unused; } ' {1..20})/@compile-error@error: .nonsense
01@kills its group@1s/.*/#include <signal.h>/; s/square<<<.*/kill(0, SIGUSR1);/@ended-early@before the check had finished
END
  sleep 4
  [[ ! -e $WORK/child ]]
  (($(wc -c <logs/grades.txt) < 20000))
}

@test "a check that only sleeps is stopped, and one that waits for a core is not" {
  tools/node/exercise 1 sleep 60 >"$WORK/sleeper" 3>&- &
  # Beside a loop on the same core, a process of the lowest priority gets almost no time.
  core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
  timeout 7 taskset -c "$core" bash -c 'while true; do :; done' 3>&- &
  run -1 tools/node/exercise 1 taskset -c "$core" chrt --idle 0 \
    bash -c 'while ((SECONDS < 6)); do :; done; exit 9'
  contains 'ended, with status 9'
  wait
  grep -qF '5 s in all [endless-loop]' "$WORK/sleeper"
}

@test "a file that is no source fails, and one in the wrong place is pointed out" {
  hand_in class large 01 && head -c 2000000 /dev/zero | tr '\0' ' ' >>"$handin"
  hand_in class pipe 01 && rm "$handin" && mkfifo "$handin"
  hand_in class/nested cuda-kit 01
  hand_in class notepad 01 && mv "$handin" "$handin.txt"
  hand_in class short 01 && mv "${handin%/*}" class/short/exercises/1-first-launch
  touch class/late.zip
  run -0 make grade HANDINS=class EXERCISE=1
  contains 'exercise.cu.txt is not graded' '/1-first-launch/exercise.cu is not graded' 'late.zip is not graded' 'nested counts as missing: it has no exercises/ directly in it'
  output=$(cat logs/grades.{csv,txt})
  has_line large,01-first-launch,failed,compile-error pipe,01-first-launch,failed,compile-error nested,01-first-launch,missing,
  contains 'limit of 1 MB'
}

@test "a wrong folder, or a check that fails its own solution, grades nobody" {
  mkdir -p logs empty no-files/student && echo earlier >logs/grades.csv
  while IFS='|' read -r folder words; do
    run -2 make grade "HANDINS=$folder" EXERCISE=1
    contains "$words"
  done <<'END'
|needs a folder of hand-ins
nowhere|is not a folder
~/class|has a ~
empty|has no student's folder
no-files|no hand-in was found
END
  hand_in class student 01
  sed -i '/<<</d' exercises/01-*/solution.cu
  run -2 make grade HANDINS=class EXERCISE=1
  contains 'solution.cu fails its own check'
  [[ $(<logs/grades.csv) == earlier ]]
}

@test "a full disk grades nobody, wherever it fills" {
  require namespaces
  hand_in class student 01 '1s/.*/\/\/ my own/'
  mkdir logs small && echo earlier >logs/grades.csv
  for size in 16k 300k; do
    run -2 unshare --map-root-user --mount bash -c \
      'mount -t tmpfs -o "size=$0" none small && TMPDIR=$PWD/small make grade HANDINS=class' "$size"
    [[ $output == *@(No space left|disk full|nearly full)* && $(<logs/grades.csv) == earlier ]]
  done
}

@test "a fault of the machine that hits one answer is never its grade" {
  hand_in class unlucky 01 '1s/.*/int unlucky;/'
  hand_in class wrong 01 '/<<</d'
  hand_in class witty 01 '1s/.*/#error No space left on device/'
  # It fails for that one answer, as often as the file `faults` has lines.
  cat >flaky++ <<END
#!/bin/bash
if grep -qs unlucky exercises/*/exercise.cu && [[ -s $WORK/faults ]]; then
  head -n 1 $WORK/faults >&2 && sed -i 1d $WORK/faults && exit 1
fi
exec $(command -v g++) "\$@"
END
  chmod +x flaky++
  echo 'g++: fatal error: cannot execute cc1plus' >"$WORK/faults"
  run -0 make grade HANDINS=class EXERCISE=1 HOST_CXX=./flaky++
  output=$(<logs/grades.csv)
  has_line unlucky,01-first-launch,passed, witty,01-first-launch,failed,compile-error
  rm logs/grades.csv
  yes 'exercise.cu:9:1: fatal error: error writing: Disk quota exceeded' | head -n 9 >"$WORK/faults"
  run -2 make grade HANDINS=class EXERCISE=1 HOST_CXX=./flaky++
  contains 'this machine could not check ./class/unlucky/exercises/01-' 'Disk quota exceeded'
  [[ ! -e logs/grades.csv ]]
}

@test "a disk with room for the solution, but not for a larger right answer, grades nobody" {
  require namespaces
  hand_in class large 01 '1s/.*/float table[3000000] = {1};/'
  mv build built && mkdir build
  run -2 unshare --map-root-user --mount bash -c 'mount -t tmpfs none build && cp -a built/. build &&
    mount -o "remount,size=$(($(du -sm build | cut -f 1) + 8))m" build && make grade HANDINS=class'
  contains 'could not check ./class/large/'
  [[ ! -e logs/grades.csv ]]
}

@test "the grader's own limits, or a folder that is closed to the grader, grade nobody" {
  require namespaces
  hand_in class student 01 && hand_in class closed 01
  # In a user namespace, root too is held to limits and permissions.
  run -2 unshare --map-user=1 --map-group=1 bash -c 'ulimit -t 20 && make grade HANDINS=class'
  contains 'limits are too low'
  chmod 0 "${handin%/*}"
  run -2 unshare --map-user=1 --map-group=1 make grade HANDINS=class
  chmod u+rwx "${handin%/*}"
  contains 'cannot read ./class/closed/exercises/01-'
}

@test "a script that the check cannot follow is listed for the instructor" {
  hand_in class unusual 26 's/^\.\/add_cuda/mpirun &/'
  hand_in class wrong 26 's/5000/50/'
  run --separate-stderr -0 make grade HANDINS=class EXERCISE=26
  # shellcheck disable=SC2154 # run sets it.
  [[ $stderr == *'may be right'*'unusual: 26-first-job' && $stderr != *wrong* ]]
}
