# Turns the words of a program's `needs:` line into flags. Call inspect_toolchain first.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What flags_for_needs has gathered so far for one program.
declare -A gathered=()

# flags_for_needs NAME: prints variables for rules.mk, one on each line.
# If a need cannot be met, it prints the reason instead, and fails.
flags_for_needs() {
  local name=$1 word words
  gathered=([includes]='' [libs]='' [cuda_fortran]='' [linker]="${toolchain[host_cxx]}")
  gathered[archs]=${toolchain[archs]}
  if is_c_program "$name"; then gathered[linker]=${setting[CC]}; fi
  read -ra words <<<"$(list_needs "$name")"
  for word in "${words[@]}"; do meet_need "$word" || return; done
  echo "INCLUDES_$name=${gathered[includes]}"
  echo "LIBS_$name=${gathered[libs]}"
  echo "ARCHS_$name=${gathered[archs]}"
  if [[ -n ${gathered[cuda_fortran]} ]]; then echo "CUDA_FORTRAN=${gathered[cuda_fortran]}"; fi
}

# unmet REASON: prints it, and fails.
unmet() {
  printf '%s\n' "$1"
  return 1
}

meet_need() {
  local word=$1
  if [[ ! $word =~ $PLAIN_NAME ]]; then
    unmet "\"$word\" on its needs: line is not a library's name"
    return
  fi
  case ${word,,} in
    mpi) need_mpi ;;
    x11) need_x11 ;;
    fortran) need_fortran ;;
    cuda-fortran) need_cuda_fortran ;;
    sm_*[0-9]a) need_architecture "${word:3}" ;;
    thrust) ;;  # It is all headers, which nvcc or its stand-in finds.
    by-name) ;; # The line is there only so that a plain make skips the program.
    *) need_library "$word" ;;
  esac
}

need_gpu() {
  [[ ${setting[DEVICE]} == gpu ]] || unmet "it needs $1, which the CPU runtime does not have"
}

# need_architecture 90a: builds for sm_90a in place of sm_90. This need is never unmet, since the
# program may work on the build's other architectures too, or say there why it is skipped.
need_architecture() {
  local variant=$1 archs=" ${gathered[archs]} "
  if ! nvcc_supports "$variant"; then return; fi
  gathered[archs]=$(sort_archs <<<"${archs/ ${variant%a} / $variant }")
}

is_in_cpu_runtime() { [[ $1 == @(cublas|cublasLt|curand) ]]; }

# add_library_folder FOLDER: for the linker now, and for the program when it runs (the rpath).
add_library_folder() {
  local folder=$1
  if [[ ${gathered[libs]} == *"-L$(quote "$folder") "* ]]; then return; fi
  gathered[libs]+=" $(quote "-L$folder" -Xlinker "-rpath=$folder")"
}

# trial_link [HEADER]: uses the program's own compiler, which may not suit the system's libraries.
trial_link() {
  local header=${1-} files
  printf '%s\nint main(void) { return 0; }\n' "${header:+#include <$header>}" >"$scratch/trial.c"
  files=$(quote -x c "$scratch/trial.c" -x none -o "$scratch/trial")
  run_code "${gathered[linker]} $files -Wl,--no-as-needed ${setting[LDLIBS]} ${gathered[libs]}" \
    &>/dev/null
}

need_x11() {
  gathered[libs]+=' -lX11'
  trial_link X11/Xlib.h || unmet "it needs X11's headers and library (libx11-dev)"
}

need_library() {
  local library=$1 folder
  if [[ ${setting[DEVICE]} == cpu ]] && is_in_cpu_runtime "$library"; then return; fi
  if [[ $library =~ ^(cu(blas|fft|dnn|rand|solver|sparse|tensor|da$)|nccl|npp|nv) ]]; then
    need_gpu "$library" || return
  fi
  # A site's cuDNN, say, is a module of its own, which may set only a search path.
  while IFS= read -r folder; do
    if [[ -e $folder/lib$library.so && $folder != */stubs ]]; then
      add_library_folder "$(realpath -s "$folder")"
      break
    fi
  done < <(toolkit_folders LIBRARIES && tr : '\n' <<<"${LIBRARY_PATH-}:${LD_LIBRARY_PATH-}")
  gathered[libs]+=" -l$library"
  trial_link || unmet "it needs the library $library, which the linker does not find"
}

# MPI's compiler wrapper knows the flags, but nvcc takes only some of them.
need_mpi() {
  local flag flags
  if ! read -ra flags < <(mpicc -show 2>/dev/null | tr -d '"'); then
    unmet 'it needs MPI, and there is no mpicc on PATH'
    return
  fi
  gathered[includes]+=' -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX'
  for flag in "${flags[@]}"; do
    case $flag in
      -I?*) gathered[includes]+=" -isystem $(quote "${flag#-I}")" ;;
      -L?*) add_library_folder "${flag#-L}" ;;
      -l?*) gathered[libs]+=" $(quote "$flag")" ;;
    esac
  done
  trial_link ||
    unmet "it needs an MPI that suits its compiler, and ${gathered[linker]} cannot link mpicc's MPI"
}

need_fortran() {
  local library
  if ! library=$(run_code "${setting[FC]} -print-file-name=libgfortran.so" 2>/dev/null); then
    unmet "it needs a Fortran compiler, and ${setting[FC]} does not run"
    return
  fi
  # Link it by its whole path, because -L would also bring in that compiler's libstdc++.
  library=$(realpath -s "$library")
  gathered[libs]+=" $(quote -Xlinker "$library" -Xlinker "-rpath=${library%/*}")"
  trial_link || unmet "it needs a Fortran compiler whose libgfortran ${gathered[linker]} can link"
}

need_cuda_fortran() {
  if [[ ${setting[DEVICE]} == gpu ]] && have nvfortran; then
    gathered[cuda_fortran]="nvfortran -cuda -gpu=cc${toolchain[archs]// /,cc}"
  elif [[ ${setting[DEVICE]} == gpu ]] && have pgfortran; then
    gathered[cuda_fortran]='pgfortran -Mcuda'
  else
    unmet 'it needs CUDA Fortran: nvfortran or pgfortran, and a GPU'
  fi
}
