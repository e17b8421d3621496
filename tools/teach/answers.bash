# Judges answers to exercises, here and now. make learn, make watch and make grade all come here.
# An answer is copied away from its neighbours, so that only its one file counts.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# It is under build/, because /tmp may not allow programs to run. For each answer's id it holds
# the folder ID, the path that the answer came from in ID.origin, the check's words in ID.out, and
# the verdict as an empty ID.passed or ID.failed.
answers=$project_dir/${outputs}build/.answers.${scratch##*.}

# No site is needed, so that this works while the scheduler is away. A typed site must exist.
begin_teaching() {
  check_folders
  if [[ -n $(typed_value SITE) ]]; then (load_settings) || exit; fi
  apply_user_layers
  require_writable_outputs
  on_exit forget_answers
}

# Only the command line can ask for a job, because site files say DEVICE = gpu for the lessons.
wants_job() { is_typed DEVICE && [[ ${setting[DEVICE]} != cpu ]]; }

forget_answers() { rm -rf "$answers"; }

is_small_file() { [[ -f $1 ]] && (($(stat -L -c %s -- "$1") <= MAX_FILE_BYTES)); }

cannot_stage() {
  die "cannot copy $1 into ${outputs}build/, so nothing was judged" \
    'Is the disk full, or are you over your quota?'
}

# stage_answer NAME FILE: takes a copy of FILE, and prints its id, which starts with NAME and a dot.
# Equal answers share an id, and so are judged once.
stage_answer() {
  local name=$1 file=$2 sum id problem
  if ! is_small_file "$file"; then
    sum=$(sha256sum <<<"$file")
  elif ! sum=$(sha256sum 2>/dev/null <"$file"); then
    die "cannot read $file, so nothing was judged" "See who may read it:  ls -l $(quote "$file")"
  fi
  id=$name.${sum:0:32}
  if [[ ! -e $answers/$id ]]; then
    mkdir -p "$answers/$id/exercises/$name" || cannot_stage "$file"
    printf '%s\n' "${file//[[:cntrl:]]/?}" >"$answers/$id.origin" || cannot_stage "$file"
    if problem=$(load_text "$file" 2>&1); then
      answer_text "$name" "$file" >"$answers/$id/$(answer_file "$name")" || cannot_stage "$file"
    else
      fail_unread_answer "$id" "$file" "$problem" || cannot_stage "$file"
    fi
  fi
  echo "$id"
}

# answer_text NAME FILE: a script keeps its line ends, because Slurm would refuse those of Windows.
answer_text() {
  local name=$1 file=$2
  if is_script_exercise "$name"; then cat -- "$file"; else read_text "$file"; fi
}

# fail_unread_answer ID FILE PROBLEM
fail_unread_answer() {
  local id=$1 file=$2 problem=$3 kind=compile-error
  if is_small_file "$file"; then kind=source-not-utf8; fi
  printf '%s\n' "$problem" "check: the file cannot be read as text [$kind]" >"$answers/$id.out" &&
    : >"$answers/$id.failed"
}

# Each of these takes an answer's id.
exercise_of() { echo "${1%.*}"; }
origin_of() { cat "$answers/$1.origin"; }
has_passed() { [[ -e $answers/$1.passed ]]; }
has_verdict() { [[ -e $answers/$1.passed || -e $answers/$1.failed ]]; }
forget_verdict() { rm -f "$answers/$1".{out,passed,failed}; }

kind_in() {
  local finding='.*(check|CPU runtime|error): .* \[([a-z][a-z0-9-]+)\]$'
  report_on "$1" | sed -nE "s/$finding/\2/p" | tail -n 1
}

# An answer is compiled in a folder of its own, so the paths of all other files come whole.
report_on() {
  local text=''
  if [[ -e $answers/$1.out ]]; then
    text=$(sed '/^cuda-kit: running on the CPU runtime/d' "$answers/$1.out")
  fi
  printf '%s\n' "${text//"$project_dir/"/}"
}
