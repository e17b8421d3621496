# Looks for the files that a job script names: its interpreter, its logs and its programs.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

SOURCE_ENDING='@(cu|cuf|c|cc|cpp|f90)'

# Where the path in hand may be, and which of those places any_place has found.
places=() found=''
# The log folders that have been checked, and the last cd that would fail.
checked_folders='' failed_cd=()

# check_paths SCRIPT: it could be submitted from the project or from its own folder.
check_paths() {
  local submit_folders=("$project_dir" "$(dirname -- "$1")")
  request[start]=$(first_folder)
  each_fact interpreter check_interpreter
  each_fact log check_log
  if [[ -z ${request[log]-} && -n $(scheduler_says default-log) ]]; then check_log log 0 "$(scheduler_says default-log)"; fi
  each_fact 'program|command|input|folder|relative' check_program
  report_missed
}

# Only then does this machine show what the job will find.
job_starts_here() { [[ -n ${answer[submitting]-} ]] || ! has_directives || scheduler_is_here; }

# level_here LEVEL: for a fault in `places`. A compute node may have a disk of its own, or one that this machine lacks.
level_here() {
  if ! job_starts_here || [[ ${#places[@]} == 1 && ${places[0]} =~ ^/[^/]+ && ! -e ${BASH_REMATCH[0]} ]]; then echo warning; else echo "$1"; fi
}

# note_absent LINE LEVEL NAME [ADVICE]
note_absent() { add_fact absent "$@"; }

# All that is absent is one finding, at the first line that is sure to fail, or else at the first.
report_absent() {
  local line level kind=files-not-here absent advice
  absent=$(facts absent | sort -s -t "$FIELD" -k 3,3 -k 2,2n)
  IFS=$FIELD read -r _ line level _ <<<"$absent"
  [[ -n $line ]] || return 0
  if [[ $level == error ]] || scheduler_is_here; then kind=binary-missing; fi
  mapfile -t advice < <(cut -d "$FIELD" -f 5 <<<"$absent" | grep . | sed -n 1,3p)
  add_finding "$line" "$level" "$kind" "not on this machine: $(awk -F "$FIELD" '
    NR <= 8 { printf "%s%s%s", (NR > 1 ? ", " : ""), $4, (NR > 1 ? " (line " $2 ")" : "") }
    END { if (NR > 8) printf ", and %d more", NR - 8 }' <<<"$absent")" "${advice[@]}"
}

check_interpreter() {
  [[ ! -x $3 || -d $3 ]] || return 0
  # A laptop need not have the cluster's shells.
  if job_starts_here || [[ $3 == ?(/usr)/bin/* && ${3##*/} != @(?(t)csh|[kz]sh|fish|python*|perl|Rscript|julia|ruby) ]]; then
    add_finding 1 error shebang-missing "there is no interpreter $3 here"
  else
    note_absent 1 warning "$3"
  fi
}

# find_places PATH: fills `places` with where it may be; with none, if that cannot be known.
# The path starts with @ (the job's first folder), . (where it was submitted) or /.
find_places() {
  local path=$1 start=${request[start]/#\~/"$HOME"}
  [[ $start == [/.]* ]] || start=./$start
  if [[ $path == @* ]]; then path=$start${path#@}; fi
  case $path in
    *[\$%]*) places=() ;;
    /*) places=("$path") ;;
    *) places=("${submit_folders[@]/%//$path}") ;;
  esac
}

# any_place TEST: sets `found` to the first of `places` that passes, as in any_place -d.
any_place() {
  for found in "${places[@]}"; do if test "$1" "$found"; then return; fi; done
  return 1
}

# check_log log LINE PATH
check_log() {
  local line=$2 path=${3-} folder=. start=@/ made=no advice
  if [[ $path == @(\$*|/dev/*|none|'') ]]; then return; fi
  # With no scheduler, make run reads no directive.
  [[ -z ${answer[submitting]-} ]] || scheduler_is_here || return 0
  if [[ $path == /* ]]; then start=''; elif [[ -z ${request[folder]-} ]]; then start=./; fi
  find_places "$start$path"
  if has_trait strict && { any_place -d || [[ $path == */ ]]; }; then
    add_finding "$line" error output-path-unwritable "$path is a folder, and the log needs a file's name"
    return
  fi
  if has_trait posix && any_place -d; then path=${path%/}/; fi
  if [[ $path == */* ]]; then folder=${path%/*}; fi
  folder=${folder//%u/$(id -un)}
  find_places "$start${folder:-/}"
  if ((${#places[@]} == 0)) || [[ "$checked_folders " == *" $folder "* ]]; then return; fi
  checked_folders+=" $folder"
  if [[ $folder == . ]]; then folder=${request[folder]-.}; fi
  if grep -qE '^[^#]*mkdir' "$scratch/script"; then made=yes; fi
  advice="$(scheduler_says lost-log) Before you submit:  mkdir -p $(quote "$folder")"
  if any_place -e || scheduler_finds_log_folder "$made"; then
    check_log_places
  elif job_starts_here; then
    add_finding "$line" "$(level_here error)" output-path-unwritable "the log's folder $folder does not exist" "$advice"
  else
    note_absent "$line" warning "$folder/" "$advice"
  fi
}

# One good place will do, since it is not known where the script will be submitted.
check_log_places() {
  local place level kind text
  if [[ -n ${answer[submitting]-} ]]; then places=("${places[0]}"); fi
  for place in "${places[@]}"; do
    IFS=$FIELD read -r level kind text < <(folder_fault "$place") || return 0
  done
  add_finding "$line" "$(level_here "$level")" "$kind" "the log's folder ${folder:-/} $text"
}

# check_program TYPE LINE PATH LEVEL AS_WRITTEN. LEVEL is `made` if an earlier line may have made the file.
check_program() {
  local type=$1 line=$2 path=$3 level=$4 written=${5-}
  if misses_from_home "$@" || [[ $type == relative ]]; then return; fi
  find_places "$path"
  case $type in
    folder) any_place -d || failed_cd=("$line" "$path" "$written") ;;
    command)
      if [[ $level != made ]] && any_place -f && [[ -x $found ]] && ! have "$written" &&
        [[ $(sed -n "${line}p" "$scratch/script") =~ ^[[:blank:]]*"$written" ]]; then
        add_finding "$line" warning binary-missing "$written is not on PATH, and the shell does not look in the current folder" \
          "Write:  ./$written"
      fi
      ;;
    program)
      note_program
      if any_place -f && [[ $(head -c 2 -- "$found" 2>/dev/null | tr -d '\0') == '#!' ]]; then add_fact starts-tasks 0; fi
      ;;
  esac
  [[ $type == @(program|input) && $level != made && ${#places[@]} -gt 0 ]] || return 0
  if ((${#failed_cd[@]} > 0)) && [[ $path == "${failed_cd[1]}"/* ]]; then
    [[ -n $(facts "absent$FIELD${failed_cd[0]}") ]] || note_absent "${failed_cd[0]}" "$(level_here "$level")" "${failed_cd[2]%/}/"
  elif ! any_place -e; then
    # A shell looks for its script on PATH too.
    if [[ $written == */* ]] || ! have "$written"; then note_absent "$line" "$(level_here "$level")" "$written"; fi
  elif [[ $type == program && $path == *.$SOURCE_ENDING ]]; then
    add_finding "$line" "$level" binary-missing "$written is source code, and not a program" 'Compile it, and run what the compiler writes.'
  elif [[ $type == program ]] && { ! any_place -x || [[ -d $found ]]; }; then
    add_finding "$line" "$(level_here "$level")" not-executable "$written is not executable" "If it is the program:  chmod +x $written"
  fi
}

note_program() {
  local place name=${path##*/}
  for place in "${places[@]}"; do
    [[ ${place%/*} -ef build || $place == "$project_dir"/+(./)build/"$name" ]] && [[ -e src/$name.cu || -d src/$name ]] || continue
    add_fact kit-program "$line" && add_fact gpu-sign "$line" "$written is a CUDA program" 2
    return
  done
  if [[ $path == */build/cpu/* ]]; then return; fi
  if any_place -f && head -c 50000000 -- "$found" 2>/dev/null | grep -aF -e .nv_fatbin -e libcudart.so >/dev/null; then
    add_fact gpu-sign "$line" "$written is a CUDA program" 2
  elif [[ ${name,,} =~ cuda|gpu ]]; then
    add_fact gpu-sign "$line" "it runs $written" 1
  fi
}
