# Looks for the files that a job script names: its interpreter, its programs and their inputs.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The script's own folder. It may be submitted from there, or from the project's.
script_folder=.

check_paths() {
  script_folder=$(dirname -- "$1")
  each_fact interpreter check_interpreter
  check_logs
  each_fact path check_path
  report_forgotten_cd
}

# Only then does this machine show what the job will find.
job_starts_here() { [[ -n ${answer[submitting]-} ]] || ! has_directives || scheduler_is_here; }

# located PATH: prints where a path of script/paths.awk is. Of two places, it is the one that exists.
located() {
  local path=$1
  if [[ $path == \~* ]]; then
    printf '%s\n' "$HOME${path:1}"
  elif [[ $path != /* && ! -e $path && -e $script_folder/$path ]]; then
    printf '%s\n' "$script_folder/$path"
  else
    printf '%s\n' "$path"
  fi
}

# A compute node has its own /tmp, and may have a disk that this machine lacks.
may_be_on_nodes_disk() {
  local path=$1
  if [[ $path == @(/tmp|/var/tmp|/dev/shm)/* && $path != "$project_dir"/* ]]; then
    ! scheduler_is_one_machine && has_directives
  else
    [[ $path =~ ^/[^/]+ && ! -e ${BASH_REMATCH[0]} ]]
  fi
}

# level_here LEVEL PATH
level_here() {
  if job_starts_here && ! may_be_on_nodes_disk "$2"; then echo "$1"; else echo warning; fi
}

# note_absent LINE LEVEL NAME [ADVICE]
note_absent() { add_fact absent "$@"; }

# surest_first TYPE: prints those facts, which start with LINE LEVEL, with the errors first.
surest_first() { facts "$1" | sort -s -t "$FIELD" -k 2,2 -k 1,1n; }

# All that is absent makes one finding.
report_absent() {
  local line level kind=files-not-here names advice
  has_fact absent || return 0
  IFS=$FIELD read -r line level _ < <(surest_first absent)
  if [[ $level == error ]] || scheduler_is_here; then kind=binary-missing; fi
  names=$(surest_first absent | awk -F "$FIELD" '
    NR == 1 { printf "%s", $3 }
    NR > 1 && NR <= 8 { printf ", %s (line %d)", $3, $1 }
    END { if (NR > 8) printf ", and %d more", NR - 8 }')
  mapfile -t advice < <(surest_first absent | awk -F "$FIELD" '$4 != "" && ++count <= 3 { print $4 }')
  add_finding "$line" "$level" "$kind" \
    "the script names something that is not on this machine: $names" "${advice[@]}"
}

check_interpreter() {
  local path=$2 optional='@(?(t)csh|[kz]sh|fish|python*|perl|Rscript|julia|ruby)'
  if [[ -x $path && ! -d $path ]]; then return; fi
  # A laptop need not have the cluster's interpreters.
  # shellcheck disable=SC2053 # It is a pattern.
  if job_starts_here || [[ $path == ?(/usr)/bin/* && ${path##*/} != $optional ]]; then
    add_finding 1 error shebang-missing "there is no interpreter $path here"
  else
    note_absent 1 warning "$path"
  fi
}

# check_path LINE USE PATH LEVEL AS_WRITTEN: script/paths.awk explains these.
check_path() {
  local line=$1 use=$2 path=$3 level=$4 written=$5 file
  file=$(located "$path")
  if [[ $use == program ]]; then note_what_program_is "$line" "$file" "$written"; fi
  if [[ $level == may-be-made ]]; then return; fi
  if [[ $use == command ]]; then
    check_bare_command "$line" "$file" "$written"
  elif [[ -e $file ]]; then
    if [[ $use == program ]]; then check_executable "$line" "$file" "$level" "$written"; fi
  elif [[ $use == input && $written != */* ]] && have "$written"; then
    # A shell looks for its script on PATH too.
    return
  elif [[ $path == \~* ]] && needs_cd_to_submit_folder "$use" "$written"; then
    note_not_in_home "$line" "$level" "$written"
  elif [[ $use == @(program|input) ]]; then
    note_absent "$line" "$(level_here "$level" "$file")" "$written"
  fi
}

check_bare_command() {
  local line=$1 file=$2 name=$3 text
  text=$(sed -n "${line}p" "$scratch/script")
  # A launcher may look in the current folder, so only a line's first word counts.
  if [[ -f $file && -x $file && $text =~ ^[[:blank:]]*"$name" ]] && ! have "$name"; then
    add_finding "$line" warning binary-missing \
      "$name is not on PATH, and the shell does not look in the current folder" "Write:  ./$name"
  fi
}

check_executable() {
  local line=$1 file=$2 level=$3 written=$4
  if [[ -x $file && ! -d $file ]]; then return; fi
  if is_source_file "$file"; then
    add_finding "$line" "$level" binary-missing "$written is source code, and not a program" \
      'Compile it first, and run the program that the compiler writes.'
  else
    add_finding "$line" "$(level_here "$level" "$file")" not-executable "$written is not executable" \
      "If this is the right file, make it executable:  chmod +x $written"
  fi
}

note_what_program_is() {
  local line=$1 file=$2 written=$3 name=${2##*/}
  if [[ -f $file && $(head -c 2 -- "$file" 2>/dev/null | tr -d '\0') == '#!' ]]; then
    add_fact starts-tasks "$line"
  fi
  if [[ $file == */build/cpu/* ]]; then return; fi
  if [[ ${file%/*} -ef build || $file == +(./)build/"$name" ]] && is_kits_cuda_program "$name"; then
    add_fact kit-program "$line"
    add_fact gpu-sign "$line" proof "$written is a CUDA program"
  elif has_cuda_inside "$file"; then
    add_fact gpu-sign "$line" proof "$written is a CUDA program"
  elif [[ ${name,,} =~ cuda|gpu ]]; then
    add_fact gpu-sign "$line" hint "it runs $written"
  fi
}

is_kits_cuda_program() { [[ -e src/$1.cu || -d src/$1 ]]; }

has_cuda_inside() {
  [[ -f $1 ]] && grep -aqF -e .nv_fatbin -e libcudart.so < <(head -c 50000000 -- "$1" 2>/dev/null)
}

# needs_cd_to_submit_folder USE AS_WRITTEN: for a file that is not in $HOME, where the job starts.
needs_cd_to_submit_folder() {
  local use=$1 written=$2
  if [[ -e $(located "./$written") ]]; then return 0; fi
  # Away from the cluster it may be in neither place. Few people keep a program in $HOME itself.
  ! scheduler_is_here && [[ $use == @(program|input) && ${written#./} != */* ]]
}

note_not_in_home() {
  local line=$1 level=$2 written=$3 text
  text="$(scheduler_says title) starts the job in your home folder, and looks for $written there"
  if [[ -e $(located "./$written") ]]; then text+=', but it is in the submit folder'; fi
  if ! scheduler_is_here || login_may_change_folder; then level=warning; fi
  add_fact not-in-home "$line" "$level" "$text"
}

login_may_change_folder() {
  grep -qsF -- "$(scheduler_says submit-folder)" /etc/profile.d/* \
    ~/.{bash_profile,bash_login,profile,bashrc,login,cshrc,tcshrc,zshrc}
}

# One forgotten cd explains all the files that are not in $HOME.
report_forgotten_cd() {
  local line level text
  has_fact not-in-home || return 0
  IFS=$FIELD read -r line level text _ < <(surest_first not-in-home)
  add_finding "$line" "$level" job-starts-in-home "$text"
}

# has_room_beside_script FOLDER: the script may well be submitted from its own folder.
has_room_beside_script() { [[ $1 != /* && -z $(folder_fault "$script_folder/$1") ]]; }
