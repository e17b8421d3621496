#!/usr/bin/env bats
# When make builds again: by content, whatever the clocks say.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

setup() { new_kit add_cuda; }

# returns NAME STATUS [SETTING...]: so ends the program, once make has had its say.
returns() {
  make "build/cpu/$1" "${@:3}"
  run "-$2" "build/cpu/$1"
}

# write_old FILE TEXT: a file that is older than anything built.
write_old() { printf '%b\n' "$2" >"$1" && touch -d '2001-01-01' "$1"; }

@test "a changed header rebuilds the programs that read it, and no others" {
  mkdir "$WORK/elsewhere"
  echo '#define STATUS 4' >"$WORK/elsewhere/status.h"
  printf '#include "%s"\nint main(void) { return STATUS; }\n' "$WORK/elsewhere/status.h" >src/mine.c
  make
  echo '#define STATUS 5' >"$WORK/elsewhere/status.h"
  run -0 make
  lacks add_cuda.cu
  run -5 build/cpu/mine
  echo '// changed' >>src/include/verify.h
  run -0 make
  contains src/add_cuda.cu
}

# bats test_tags=old-shell
@test "a header with a backslash or a space in its name counts" {
  write_old 'src/a\b.h' '#define TENS 10'
  write_old 'src/c d.h' '#define UNITS 1'
  printf '#include "%s"\n' 'a\b.h' 'c d.h' >src/mine.c
  echo 'int main(void) { return TENS + UNITS; }' >>src/mine.c
  returns mine 11
  write_old 'src/a\b.h' '#define TENS 20'
  returns mine 21
  write_old 'src/c d.h' '#define UNITS 2'
  returns mine 22
  run -0 make build/cpu/mine
  lacks mine.c
}

@test "a build that cannot take checksums fails, and does not trust the old program" {
  write_command xargs 'exit 127'
  write_program mine 'return 4;'
  run -2 make build/cpu/mine
  [[ ! -e build/cpu/mine ]]
}

# bats test_tags=old-shell
@test "a header that has been renamed does not stop make" {
  write_old src/old.h '#define STATUS 4'
  write_old src/mine.c '#include "old.h"\nint main(void) { return STATUS; }'
  returns mine 4
  mv src/old.h src/new.h
  run -2 make build/cpu/mine
  sed -i s/old/new/ src/mine.c
  returns mine 4
}

@test "a changed flag, architecture or compiler rebuilds" {
  use_recording_nvcc
  make build/add_cuda CUDA_ARCHS=80
  for change in CUDA_ARCHS=90 NVCCFLAGS=-O3 HOST_FLAGS=-Wall HOST_CXX=g++ LDLIBS=-lm; do
    changes+=("$change")
    run -0 make build/add_cuda "${changes[@]}"
    contains src/add_cuda.cu
  done
  run -0 make build/add_cuda "${changes[@]}"
  lacks src/add_cuda.cu
  echo '# another build' >>"$BIN/nvcc"
  run -0 make build/add_cuda "${changes[@]}"
  contains src/add_cuda.cu
}

@test "a build that is killed half way leaves nothing that a later make trusts" {
  write_program mine 'puts("whole");'
  write_command my-cc "if [[ \$* == *' -o '* && ! -e '$WORK/killed' ]]; then
      echo half >\"\${*: -1}\" && : >'$WORK/killed' && kill -KILL 0
    fi
    exec gcc \"\$@\""
  run setsid --wait make build/cpu/mine CC=my-cc
  [[ -e $WORK/killed && ! -e build/cpu/mine ]]
  returns mine 0 CC=my-cc
  has_line whole
}

@test "a full disk leaves nothing that a later make trusts" {
  require namespaces
  rm src/add_cuda.cu
  write_program mine 'puts("whole");'
  make jobs
  rm -r build
  mkdir "$WORK/small"
  run -0 unshare --map-root-user --mount bash -ec '
    mount -t tmpfs -o size=8m none "$WORK/small" && cp -a . "$WORK/small" && cd "$WORK/small"
    for spare in 0 4 12; do
      cat /dev/zero >filler || truncate -s "-${spare}K" filler
      if make build/cpu/mine MINUTES=5; then exit 1; fi
      rm filler
    done
    make build/cpu/mine MINUTES=5 && bash jobs/mine.sh'
  has_line whole
  lacks kept
}

@test "a rebuild does not break a running job" {
  write_program mine 'fclose(fopen("started", "w")); while (access("go", F_OK)) usleep(9999); puts("first");'
  make run PROG=mine >first.log &
  within 30 test -e started
  write_program mine 'puts("second");'
  make build/cpu/mine
  touch go
  wait $!
  grep -x first first.log
}

# bats test_tags=old-shell
@test "a time alone rebuilds nothing, and make -B everything" {
  touch -d tomorrow src/add_cuda.cu src/include/*
  run -0 make
  lacks ' -o '
  write_program mine ''
  make build/cpu/mine
  run -0 make -B build/cpu/mine
  contains src/mine.c
}

@test "an older file with another ending, or under a name that was used before, is built" {
  write_old src/mine.cu 'int main() { return 4; }'
  returns mine 4
  rm src/mine.cu
  write_old src/mine.c 'int main(void) { return 5; }'
  returns mine 5
  rm src/mine.c && make
  write_old src/mine.c 'int main(void) { return 6; }'
  returns mine 6
}

@test "an older source rebuilds once, even if the binary is dated in the future or put back from a copy" {
  write_program mine 'return 4;'
  returns mine 4
  touch -d tomorrow build/cpu/mine && cp -p build/cpu/mine saved
  write_program mine 'return 5;'
  touch -d yesterday src/mine.c
  returns mine 5
  cp -p saved build/cpu/mine
  returns mine 5
  run -0 make build/cpu/mine
  lacks ' -o '
}

@test "a header outside src/ that is swapped for an older one, or hidden by a new one, counts" {
  mkdir 'far away'
  write_old 'far away/status.h' '#define STATUS 4'
  write_old src/mine.c '#include "status.h"\nint main(void) { return STATUS; }'
  export CPATH="$PWD/far away"
  returns mine 4
  write_old 'far away/status.h' '#define STATUS 5'
  returns mine 5
  write_old src/include/status.h '#define STATUS 6'
  returns mine 6
}

@test "a source, an object or a static library in LDLIBS that has changed is linked again" {
  write_program mine 'int a(void), b(void), p(void), d(void), e(void); return a() + b() + p() + d() + e();'
  mkdir 'far away' library_path near
  export LIBRARY_PATH="$PWD/library_path"
  # write_part NAME VALUE [FOLDER]: the same function as NAME.c, NAME.o and libNAME.a
  write_part() {
    echo "int $1(void) { return $2; }" >"$1.c"
    gcc -c "$1.c"
    ar -rc "${3-far away}/lib$1.a" "$1.o"
  }
  for part in a b p d; do write_part "$part" 0; done
  write_part e 0 library_path
  link="LDLIBS=a.c b.o 'far away/libp.a' -L 'far away' -l:libd.a -Lnear -le"
  returns mine 0 "$link"
  sum=0
  for part in a b p d; do
    write_part "$part" 1
    returns mine $((++sum)) "$link"
  done
  write_part e 1 library_path
  returns mine 5 "$link"
  write_part e 2 near
  returns mine 6 "$link"
}

@test "a new header counts if it hides one in a folder below, or if the source only asks about it" {
  mkdir src/{,include/}below
  write_old src/include/below/status.h '#define STATUS 4'
  write_old src/mine.c '#include "below/status.h"\n#if __has_include("extra.h")\n#include "extra.h"\n#endif\nint main(void) { return STATUS; }'
  returns mine 4
  write_old src/below/status.h '#define STATUS 5'
  returns mine 5
  write_old src/extra.h '#undef STATUS\n#define STATUS 6'
  returns mine 6
}

@test "a new header counts if it hides one that a header reaches from a subfolder, outside src/ too" {
  mkdir -p work/part src/other
  write_old src/other/status.h '#define STATUS 4'
  write_old src/include/extra.h ''
  write_old work/part/part.h '#include "../other/status.h"\n#include "extra.h"'
  write_old work/mine.c '#include "part/part.h"\nint main(void) { return STATUS; }'
  make SOURCE=work/mine.c
  run -4 build/cpu/.from/*/mine
  mkdir work/other
  write_old work/other/status.h '#define STATUS 5'
  make SOURCE=work/mine.c
  run -5 build/cpu/.from/*/mine
  write_old work/part/extra.h '#undef STATUS\n#define STATUS 6'
  make SOURCE=work/mine.c
  run -6 build/cpu/.from/*/mine
}

@test "a new header counts in a folder that nvcc hands on, however the option is spelt" {
  mkdir first second
  write_old second/status.h '#define STATUS 4'
  write_old src/mine.cu '#include <status.h>\nint main() { return STATUS; }'
  returns mine 4 'HOST_FLAGS=-I first -isystem second'
  write_old first/status.h '#define STATUS 5'
  returns mine 5 'HOST_FLAGS=-I first -isystem second'
}

@test "a header that only one architecture reads counts" {
  use_nvcc
  write_old src/mine.cu '#if __CUDA_ARCH__ >= 900\n#include "hopper.h"\n#endif\nint main() {}'
  : >src/hopper.h
  make build/mine CUDA_ARCHS=90
  write_old src/hopper.h '#error it was read'
  run -2 make build/mine CUDA_ARCHS=90
  contains 'it was read'
}

@test "a Fortran include counts, and a module that has gone is not remembered" {
  require gfortran
  mkdir src/mine
  write_old src/mine/a.f90 'module a\nend module'
  write_old src/mine/main.f90 'program main\nuse a\ninclude "status.inc"\nend program'
  for value in 4 5; do
    write_old src/mine/status.inc "stop $value"
    returns mine "$value"
  done
  run -0 make build/cpu/mine
  lacks ' -o '
  rm src/mine/a.f90
  run -2 make build/cpu/mine
}

@test "an edit made while the compiler runs is built next time" {
  write_program mine 'return 4;'
  write_command my-cc 'gcc "$@" && if [[ $* == *" -o "* ]]; then sed -i "s/return 4/return 5/" src/mine.c; fi'
  returns mine 4 CC=my-cc
  returns mine 5 CC=my-cc
}

@test "HOST_FLAGS rebuilds the program, and not the CPU runtime" {
  run -0 make HOST_FLAGS=-Wall
  contains src/add_cuda.cu
  lacks 'Building the CPU runtime'
  sed -i '$a // as after an upgrade' tools/cpu/rewriter/tokens.h
  run -0 make HOST_FLAGS=-Wall
  contains 'Building the CPU runtime'
}
