#!/usr/bin/env bats
# The modulefiles, under the real Lmod and the real Environment Modules.
# shellcheck disable=SC2016,SC2030,SC2031
# bats file_tags=slow

load ../helpers/kit

setup() {
  new_kit add_cuda
  write_program pins 'puts(getenv("LOADEDMODULES"));'
  echo 'SCHEDULER = local' >jobs/sites/mine.conf
  printf '%s\n' 'SITE = mine' 'DEVICE = cpu' 'PROG = pins' 'CC = pinned-cc' >local.conf
  cp modules/cuda-kit/{vista,mine}
  # The compiler and CUDA can be had only through the modules, which form a hierarchy.
  mkdir -p "$WORK/gcc/bin"
  ln -s "$(command -v gcc)" "$WORK/gcc/bin/pinned-cc"
  write_module gcc/9.1.0 'conflict gcc'
  write_module gcc/13.2.0 'conflict gcc' "prepend-path PATH $WORK/gcc/bin" "prepend-path MODULEPATH $WORK/under-gcc"
  write_module ../under-gcc/cuda/12.5 'conflict cuda'
}

# Runs a function once under each module system.
under_both() {
  require lmod environment-modules
  for system in use_lmod use_environment_modules; do
    echo "$system"
    (trap 'echo "line $LINENO: ${output-}"' ERR && "$system" && "$@") &
    wait $!
  done
}

# The build and the job run the very same lines, so most cases need neither.
loads_the_pins() {
  run -0 in_kit 'load_settings; load_modules; pinned-cc --version; echo "$LOADEDMODULES"'
  has_line gcc/13.2.0:cuda/12.5:cuda-kit/mine
}

runs_with_the_pins() {
  rm -f build/cpu/pins
  before=$(env | grep -E '^(PATH|MODULEPATH|LOADEDMODULES)=')
  run -0 make run
  has_line gcc/13.2.0:cuda/12.5:cuda-kit/mine
  [[ $(env | grep -E '^(PATH|MODULEPATH|LOADEDMODULES)=') == "$before" ]]
}

@test "the build and the job load the pins, and the shell stays as it was" {
  under_both runs_with_the_pins
}

@test "another gcc that is loaded gives way" {
  with_another_gcc() { module load gcc/9.1.0 && loads_the_pins; }
  under_both with_another_gcc
}

@test "a modulefile that is already loaded does no harm, and unloads again" {
  already_loaded() {
    module use "$KIT/modules"
    module load cuda-kit/mine
    loads_the_pins
    module unload cuda-kit/mine
    [[ -z ${LOADEDMODULES-} ]]
  }
  under_both already_loaded
}

@test "a shell that was not given the module function finds it" {
  without_function() { unset -f module && unset BASH_ENV && loads_the_pins; }
  under_both without_function
}

@test "a kit whose path has spaces and quotes loads its modules" {
  KIT="$WORK/Ana's kit; v2 & co"
  mv "$WORK/kit" "$KIT"
  cd "$KIT"
  under_both loads_the_pins
  use_lmod
  runs_with_the_pins
}

@test "MODULE_INIT runs before module" {
  require lmod
  echo "MODULE_INIT = export MODULEPATH=$WORK/modules; . $(find_lmod)/init/bash" >>local.conf
  loads_the_pins
}

@test "a module that has gone stops the job and the build" {
  require lmod
  (use_lmod && make build/cpu/pins)
  rm -r "$WORK/under-gcc"
  fails_without_cuda() {
    run -1 bash jobs/pins.sh
    has_line 'cuda-kit: pins exited with status 1'
    contains cuda/12.5
    run -2 make build/cpu/pins
    contains '[module-unknown]' modules/cuda-kit/mine
  }
  under_both fails_without_cuda
}

@test "a module command that fails with status 0 still stops the job" {
  write_command module 'echo "ERROR:105: Unable to locate a modulefile" >&2'
  make jobs
  run -1 bash jobs/pins.sh
  has_line 'cuda-kit: pins exited with status 1'
}

@test "every shipped modulefile loads" {
  loads_each() {
    for file in "$ROOT"/modules/cuda-kit/*; do
      read -ra pins < <(sed -n 's/^pin //p' "$file") || continue
      export MODULEPATH=$WORK/modules/${file##*/}:$KIT/modules
      for pin in "${pins[@]}"; do write_module "${file##*/}/$pin"; done
      run -0 bash -c "module load cuda-kit/${file##*/} && echo :\$LOADEDMODULES:"
      for pin in "${pins[@]}"; do contains ":$pin:"; done
    done
  }
  under_both loads_each
}

@test "another gcc and CUDA give way, though Lmod is told not to swap" {
  use_lmod
  write_module cuda/11.8
  module load gcc/9.1.0 cuda/11.8
  LMOD_DISABLE_SAME_NAME_AUTOSWAP=yes loads_the_pins
}

@test "a bare module load cuda-kit loads no site's pins, and says to name one" {
  loads_nothing() {
    run bash -c 'module use "$KIT/modules"; module load cuda-kit; echo "status $? <${LOADEDMODULES-}>"'
    contains 'cuda-kit/sandbox' 'status 1 <>'
  }
  under_both loads_nothing
}
