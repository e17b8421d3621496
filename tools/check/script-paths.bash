# Looks for the files that a job script names: its interpreter, its logs and its programs.

SOURCE_ENDING='@(cu|cuf|c|cc|cpp|f90)'

# check_paths SCRIPT: it could be submitted from the project or from its own folder.
check_paths() {
  local submit_folders=("$project_dir" "$(dirname -- "$1")") checked_folders='' failed_cd=() places found
  each_fact interpreter check_interpreter
  each_fact log check_log
  each_fact 'program|command|input|folder' check_program
}

check_interpreter() {
  [[ ! -x $3 || -d $3 ]] || return 0
  local level=warning
  # A laptop need not have the cluster's shells.
  if scheduler_is_here || [[ $3 == ?(/usr)/bin/* && ${3##*/} != @(?(t)csh|[kz]sh|python*|perl|Rscript) ]]; then level=error; fi
  add_finding 1 "$level" shebang-missing "there is no interpreter $3 here"
}

# find_places PATH: fills `places` with where it may be; with none, if that cannot be known.
# The path starts with @ (the job's first folder), . (where it was submitted) or /.
find_places() {
  local path=$1 start=${request[folder]-.}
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

# level_here LEVEL: away from the cluster, its file systems and other people's homes are absent anyway.
level_here() {
  if ! scheduler_is_here && [[ ${#places[@]} == 1 && ${places[0]} =~ ^(/(home|opt|usr/local|mnt))?/[^/]+ && ! -e ${BASH_REMATCH[0]} ]]; then
    echo warning
  else
    echo "$1"
  fi
}

# can_create FOLDER: true if it is there to write in, or could be made.
can_create() {
  local folder=$1
  while [[ ! -e $folder && ! -L $folder ]]; do folder=$(dirname -- "$folder"); done
  [[ -d $folder && -w $folder && -x $folder ]]
}

# check_log log LINE PATH
check_log() {
  local line=$2 path=${3-} folder=. start=@/ made=no
  if [[ $path == @(\$*|/dev/*|none|'') ]]; then return; fi
  if [[ $path == /* ]]; then start=''; fi
  find_places "$start$path"
  if [[ $(scheduler_says habits) == *strict* ]] && any_place -d; then
    add_finding "$line" error output-path-unwritable "$path is a folder, and the log needs a file's name"
    return
  fi
  if [[ $path == */* ]]; then folder=${path%/*}; fi
  folder=${folder//%u/$(id -un)}
  find_places "$start${folder:-/}"
  if ((${#places[@]} == 0)) || [[ "$checked_folders " == *" $folder "* ]]; then return; fi
  checked_folders+=" $folder"
  if any_place -e; then
    can_create "$found" || add_finding "$line" error output-path-unwritable "${folder:-/} is not a folder that you can write to"
    return
  fi
  if grep -qE '^[^#]*mkdir' "$scratch/script"; then made=yes; fi
  if scheduler_finds_log_folder "$made" && can_create "${places[0]}"; then return; fi
  if [[ $folder == . ]]; then folder=${request[folder]}; fi
  add_finding "$line" "$(level_here error)" output-path-unwritable "the log's folder $folder does not exist" \
    "$(scheduler_says lost-log) Before you submit:  mkdir -p $(quote "$folder")"
}

# check_program TYPE LINE PATH LEVEL AS_WRITTEN. LEVEL is `made` if an earlier line may have made the file.
check_program() {
  local type=$1 line=$2 path=$3 level=$4 written=${5-}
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
    program) note_program ;;
  esac
  [[ $type == @(program|input) && $level != made && ${#places[@]} -gt 0 ]] || return 0
  if ((${#failed_cd[@]} > 0)) && [[ $path == "${failed_cd[1]}"/* ]]; then
    has_finding "${failed_cd[0]}" '' binary-missing ||
      add_finding "${failed_cd[0]}" "$(level_here "$level")" binary-missing \
        "there is no folder ${failed_cd[2]}, where line $line expects $written"
  elif ! any_place -e; then
    add_finding "$line" "$(level_here "$level")" binary-missing "there is no $written"
  elif [[ $type == program && $path == *.$SOURCE_ENDING ]]; then
    add_finding "$line" "$level" binary-missing "$written is source code, and not a program" 'Compile it, and run what the compiler writes.'
  elif [[ $type == program ]] && { ! any_place -x || [[ -d $found ]]; }; then
    add_finding "$line" "$level" binary-missing "$written is not executable" "If it is the program:  chmod +x $written"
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
