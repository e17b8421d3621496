# Turns the words of a program's `needs:` line into flags. Call it after inspect_toolchain.

# flags_for_needs NAME: prints variables for rules.mk, one to a line; or prints why it cannot, and fails.
flags_for_needs() {
  local need needs unmet includes='' libs='' cuda_fortran='' linker=${toolchain[host_cxx]}
  program_needs "$1" || return 0
  if is_c_program "$1"; then linker=${setting[CC]}; fi
  read -ra needs < <(list_needs "$1")
  for need in "${needs[@]}"; do
    unmet="\"$need\" on its needs: line is not a library's name"
    [[ $need =~ $PLAIN_NAME ]] && case ${need,,} in
      mpi) need_mpi ;;
      x11) unmet="it needs X11's headers and library (libx11-dev)" libs+=' -lX11' && trial_link X11/Xlib.h ;;
      fortran) need_fortran ;;
      cuda-fortran) need_cuda_fortran ;;
      thrust) unmet='it needs Thrust, which the CPU runtime does not have' && [[ ${setting[DEVICE]} == gpu ]] ;;
      *) need_library "$need" ;;
    esac && continue
    printf '%s\n' "$unmet"
    return 1
  done
  printf '%s\n' "INCLUDES_$1=$includes" "LIBS_$1=$libs" ${cuda_fortran:+"CUDA_FORTRAN=$cuda_fortran"}
}

# add_library_dir DIR: for the linker now, and (the rpath) for the program when it runs.
add_library_dir() { [[ $libs == *"-L$(quote "$1") "* ]] || libs+=" $(quote "-L$1" -Xlinker "-rpath=$1")"; }

# trial_link [HEADER]: tries `libs` with the program's own compiler, which may not suit the system's.
trial_link() {
  printf '%s\nint main(void) { return 0; }\n' "${1:+#include <$1>}" >"$scratch/trial.c"
  run_code "$linker $(quote -x c "$scratch/trial.c" -x none -o "$scratch/trial") -Wl,--no-as-needed ${setting[LDLIBS]} $libs" &>/dev/null
}

need_library() {
  local dir
  unmet="it needs $1, which the CPU runtime does not have"
  [[ ${setting[DEVICE]} != cpu || ! $1 =~ ^(cu(blas|fft|dnn|rand|solver|sparse|tensor|da$)|nccl|npp|nv) ]] || return 1
  # A site's cuDNN, say, is a module of its own, which may set only a search path.
  while IFS= read -r dir; do
    if [[ -e $dir/lib$1.so && $dir != */stubs ]]; then add_library_dir "$(realpath -s "$dir")" && break; fi
  done < <(toolkit_folders LIBRARIES && tr : '\n' <<<"${LIBRARY_PATH-}:${LD_LIBRARY_PATH-}")
  unmet="it needs the library $1, which the linker does not find" libs+=" -l$1"
  trial_link
}

# The wrapper knows the flags, but nvcc takes only some of them.
need_mpi() {
  local flag flags
  unmet='it needs MPI, and there is no mpicc on PATH'
  read -ra flags < <(mpicc -show 2>/dev/null | tr -d '"') || return 1
  includes+=' -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX'
  for flag in "${flags[@]}"; do
    case $flag in
      -I?*) includes+=" -isystem $(quote "${flag#-I}")" ;;
      -L?*) add_library_dir "${flag#-L}" ;;
      -l?*) libs+=" $(quote "$flag")" ;;
    esac
  done
  unmet="it needs an MPI that suits its compiler, and $linker cannot link this one"
  trial_link
}

need_fortran() {
  local library
  unmet="it needs a Fortran compiler, and ${setting[FC]} does not run"
  library=$(run_code "${setting[FC]} -print-file-name=libgfortran.so" 2>/dev/null) || return 1
  # By its whole path, since -L would also bring that compiler's libstdc++.
  library=$(realpath -s "$library")
  libs+=" $(quote -Xlinker "$library" -Xlinker "-rpath=${library%/*}")"
  unmet="it needs a Fortran compiler whose libgfortran $linker can link"
  trial_link
}

need_cuda_fortran() {
  unmet='it needs CUDA Fortran: nvfortran or pgfortran, and a GPU'
  [[ ${setting[DEVICE]} == gpu ]] || return 1
  cuda_fortran="nvfortran -cuda -gpu=cc${toolchain[archs]// /,cc}"
  have nvfortran || { have pgfortran && cuda_fortran='pgfortran -Mcuda'; }
}
