#!/usr/bin/env bats
# The lessons on other toolkits, which make stacks installs.

load ../helpers/kit

# make_without_warnings ARGUMENT...
make_without_warnings() {
  run -0 --separate-stderr make -j2 "$@" DEVICE=gpu \
    'HOST_FLAGS=-Wall -Wextra -Werror' 'NVCCFLAGS=-O2 -Werror all-warnings'
  [[ -z $stderr ]]
}

# Prints the name of each lesson whose own code tests the architecture.
lessons_that_test_architecture() {
  grep -rl __CUDA_ARCH__ src | sed -E 's,^src/([^/.]+).*,\1,' | sort -u
}

builds_without_warnings() {
  local toolkit=$ROOT/.deps/cuda-$1 oldest lessons name
  require "$toolkit/bin/nvcc"
  plain_environment
  copy_kit "$WORK/kit"
  cd "$WORK/kit" || return
  PATH=$toolkit/bin:$PATH
  [[ $(nvcc --version) == *"release $1"* ]]
  # With no CUDA_ARCHS, make builds for every major architecture.
  if [[ -z ${CI-} ]]; then
    make_without_warnings all
  else
    mapfile -t lessons < <(lessons_that_test_architecture)
    make_without_warnings "${lessons[@]/#/build/}"
    for name in "${lessons[@]}"; do rm -rf "src/$name" "src/$name.cu"; done
    # The other lessons have the same code for every architecture, and the oldest lacks the most.
    oldest=$(nvcc --list-gpu-code | sort -V | head -n 1)
    make_without_warnings all "CUDA_ARCHS=${oldest#sm_}"
  fi
  [[ -x build/add_cuda && -x build/reduce ]]
  if [[ ! -e $toolkit/lib/libcufft.so ]]; then
    contains 'left out libraries'
    return
  fi
  run ldd build/libraries
  contains "$toolkit"
  lacks 'not found'
}

@test "every lesson builds without warnings on each toolkit" {
  for version in ${CUDA_KIT_TEST_TOOLKITS:?run this through make stacks}; do
    echo "CUDA $version"
    (BATS_TEST_TMPDIR=$BATS_TEST_TMPDIR/$version builds_without_warnings "$version")
  done
}
