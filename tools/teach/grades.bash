# A folder of hand-ins: its students, and their verdicts as CSV, as a table and in full.

handins='' students=()
# By "NUMBER NAME": the student's place in the list, and the exercise. There is none for a missing file.
declare -A handin_of=() untouched=()

# find_students FOLDER
find_students() {
  local path
  local layout='It must hold a folder for each student, with exercises/NN-name/exercise.cu.'
  [[ -n $1 ]] || die "$(suggest grade) needs a folder of hand-ins:  $(suggest grade HANDINS=folder)" "$layout"
  [[ -d $1 || $1 != [~]/* ]] || die "HANDINS = $1 has a ~, which is not expanded" "You probably mean:  HANDINS=${HOME-}${1:1}"
  [[ -d $1 && -r $1 ]] || die "HANDINS = $1 is not a folder that you can read" "$layout"
  handins=${1%/}
  [[ $handins == /* ]] || handins=./$handins
  for path in "$handins"/*; do
    if [[ ! -d $path ]]; then
      warn "$(one_line "$path") is not graded: it is not a folder. If it is an archive, unpack it."
    elif [[ ${path##*/} != __MACOSX ]]; then
      students+=("${path##*/}")
    fi
  done
  # Other hidden files, such as .git, are nobody's.
  for path in "$handins"/.[!.]*/exercises; do students+=("$(basename "${path%/*}")"); done
  ((${#students[@]} > 0)) || die "HANDINS = $1 has no student's folder in it" "$layout"
}

one_line() { printf '%s\n' "${1//[[:cntrl:]]/?}"; }

# point_out_misnamed FOLDER: a student's answers that would otherwise count as missing without a word.
point_out_misnamed() {
  local folder=$1 path name answer
  for path in "$folder"/exercises/*/{*.[cC][uU]*,[eE]xercise*.[sS][hH]*}; do
    name=${path%/*}
    name=${name##*/}
    if [[ ${path##*/} == @(check|solution).cu ]]; then continue; fi
    answer=$folder/$(answer_file "$name")
    if [[ -d exercises/$name ]] && [[ -e $answer || -L $answer ]]; then continue; fi
    warn "$(one_line "$path") is not graded: none of your exercises has that folder and file name"
  done
}

# explain_empty_handin FOLDER
explain_empty_handin() {
  local folder=$1 stray
  stray=$(find "$folder/" -maxdepth 5 -name '*.cu' -print -quit 2>/dev/null) || true
  if [[ -z $stray || -d $folder/exercises ]]; then return; fi
  warn "$(one_line "$folder") counts as missing: it has no exercises/ directly in it" \
    "It does have $(one_line "$stray")"
}

# require_open_folders FOLDER: an answer in a closed folder would look as if it were missing.
require_open_folders() {
  local folder
  for folder in "$1" "$1"/exercises "$1"/exercises/[0-9][0-9]-*; do
    if [[ ! -d $folder ]] || [[ -r $folder && -x $folder ]]; then continue; fi
    die "cannot read $(one_line "$folder"), so nothing was judged" \
      "If it is yours:  chmod -R u+rX $(quote "$folder")"
  done
}

# stage_handins NAME...
stage_handins() {
  local number name folder file found
  local -A path_of=()
  for name; do path_of[$name]=$(answer_file "$name"); done
  for number in "${!students[@]}"; do
    folder=$handins/${students[number]}
    require_open_folders "$folder"
    found=no
    for name; do
      file=$folder/${path_of[$name]}
      if [[ ! -e $file && ! -L $file ]]; then continue; fi
      found=yes
      handin_of["$number $name"]=$(stage_answer "$name" "$file")
      if is_small_file "$file" && is_as_handed_out "${path_of[$name]}" "$file"; then
        untouched["$number $name"]=yes
      fi
    done
    point_out_misnamed "$folder"
    if [[ $found == no ]]; then explain_empty_handin "$folder"; fi
  done
  if ((${#handin_of[@]} == 0)); then
    die "no hand-in was found, such as $handins/STUDENT/${path_of[$1]}"
  fi
  say "students: ${#students[@]}. Files to check: ${#handin_of[@]}. Their code runs as your user."
}

exercises_handed_in() { printf '%s\n' "${!handin_of[@]}" | cut -d ' ' -f 2 | sort -u; }

# By "NUMBER NAME": passed or failed. There is none for a missing file.
declare -A verdict_of=()

judge_handins() {
  local key
  judge_fairly 'different answers' "${handin_of[@]}"
  for key in "${!handin_of[@]}"; do
    verdict_of[$key]=failed
    if has_passed "${handin_of[$key]}"; then verdict_of[$key]=passed; fi
  done
}

# Prints the student and the exercise of each script that the check could not follow.
unfollowed_scripts() {
  local key id number name
  for key in "${!handin_of[@]}"; do
    id=${handin_of[$key]}
    if has_passed "$id" || [[ $(kind_in "$id") != script-not-followed ]]; then continue; fi
    read -r number name <<<"$key"
    one_line "  ${students[number]}: $name"
  done | sort
}

# A spreadsheet takes a leading = + - or @ for a formula, and an apostrophe before it for "this is text".
csv_field() {
  local text=$1
  [[ $text != *([[:space:]])[=+@-]* && $text != [$'\t\r']* ]] || text=\'$text
  [[ $text != *[\"\,\;[:space:]]* ]] || text=\"${text//\"/\"\"}\"
  printf %s "$text"
}

grades_csv() {
  local number name verdict kind
  echo student,exercise,verdict,kind
  for number in "${!students[@]}"; do
    for name; do
      verdict=${verdict_of["$number $name"]-missing}
      kind=''
      [[ $verdict != failed ]] || kind=$(kind_in "${handin_of["$number $name"]}")
      csv_field "${students[number]}" && echo ",$name,$verdict,$kind"
    done
  done
}

failure_reports() {
  local number name verdict
  for number in "${!students[@]}"; do
    for name; do
      verdict=${verdict_of["$number $name"]-missing}
      [[ $verdict != failed ]] || { one_line "==== ${students[number]}: $name" && report_on "${handin_of["$number $name"]}"; }
    done
  done
}

# The names stand last, so that their lengths do not matter.
grades_table() {
  local number name verdict passed
  local -A mark_for=([passed]=ok [failed]=X [untouched]=. [missing]=-) passes_of=()
  for name; do printf '%3s ' "${name:0:2}"; done
  echo ' passed  student'
  for number in "${!students[@]}"; do
    passed=0
    for name; do
      verdict=${verdict_of["$number $name"]-missing}
      [[ $verdict != failed || -z ${untouched["$number $name"]-} ]] || verdict=untouched
      printf '%3s ' "${mark_for[$verdict]}"
      [[ $verdict != passed ]] || passed=$((passed + 1)) passes_of[$name]=$((${passes_of[$name]-0} + 1))
    done
    printf '%7s  ' "$passed" && one_line "${students[number]}"
  done
  for name; do printf '%3s ' "${passes_of[$name]-0}"; done
  echo "         passed, of ${#students[@]}. X is failed, . is as handed out, - is missing"
}
