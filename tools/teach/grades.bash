# A folder of hand-ins: its students, and their verdicts as CSV, as a table and in full.

handins='' students=()
# By "NUMBER NAME": the student's place in the list, and the exercise. There is none for a missing file.
declare -A handin_of=() untouched=()

# find_students FOLDER
find_students() {
  local path layout='Each student has a folder in it, with exercises/NN-name/exercise.cu.'
  [[ -n $1 ]] || die "$(suggest grade) needs a folder of hand-ins:  $(suggest grade HANDINS=folder)" "$layout"
  [[ -d $1 || $1 != [~]/* ]] || die "HANDINS = $1 has a ~, which is not expanded" "You probably mean:  HANDINS=${HOME-}${1:1}"
  [[ -d $1 && -r $1 ]] || die "HANDINS = $1 is not a folder that you can read" "$layout"
  handins=${1%/}
  [[ $handins == /* ]] || handins=./$handins
  for path in "$handins"/*; do
    if [[ ! -d $path ]]; then
      warn "$(one_line "$path") is not graded: it is no folder. If it is an archive, unpack it."
    elif [[ ${path##*/} != __MACOSX ]]; then
      students+=("${path##*/}")
    fi
  done
  # Other hidden files, such as .git, are nobody's.
  for path in "$handins"/.[!.]*/exercises; do students+=("$(basename "${path%/*}")"); done
  ((${#students[@]} > 0)) || die "HANDINS = $1 has no student's folder in it" "$layout"
}

one_line() { printf '%s\n' "${1//[[:cntrl:]]/?}"; }

# point_out_misnamed FOLDER: a student's sources that would otherwise count as missing without a word.
point_out_misnamed() {
  local path name
  for path in "$1"/exercises/*/*.[cC][uU]*; do
    name=${path%/*} name=${name##*/}
    case ${path##*/} in check.cu | solution.cu) continue ;; esac
    [[ -e exercises/$name/check.cu && -e ${path%/*}/exercise.cu ]] ||
      warn "$(one_line "$path") is not graded: it is not exercise.cu in a folder named as one of your exercises"
  done
}

is_small_file() { [[ -f $1 ]] && (($(stat -L -c %s "$1") <= MAX_FILE_BYTES)); }

# stage_handins NAME...
stage_handins() {
  local number name folder file found stray
  for number in "${!students[@]}"; do
    folder=$handins/${students[number]} found=''
    for name; do
      file=$folder/exercises/$name/exercise.cu
      [[ -e $file ]] || continue
      handin_of["$number $name"]=$(stage_answer "$name" "$file") found=yes
      if is_small_file "$file" && is_as_handed_out "$name" "$file"; then untouched["$number $name"]=yes; fi
    done
    point_out_misnamed "$folder"
    [[ -z $found ]] || continue
    if ! stray=$(find "$folder/" -maxdepth 5 -name '*.cu' -print -quit 2>/dev/null); then
      warn "$(one_line "$folder") counts as missing: you may not read all of it"
    elif [[ -n $stray && ! -d $folder/exercises ]]; then
      warn "$(one_line "$folder") counts as missing: it has no exercises/ directly in it, though it has $(one_line "$stray")"
    fi
  done
  ((${#handin_of[@]} > 0)) || die "no hand-in was found, such as $handins/STUDENT/exercises/$1/exercise.cu"
  say "students: ${#students[@]}. Files to check: ${#handin_of[@]}. Their code runs as you."
}

exercises_handed_in() { printf '%s\n' "${!handin_of[@]}" | cut -d ' ' -f 2 | sort -u; }

# By "NUMBER NAME": passed or failed. There is none for a missing file.
declare -A verdict_of=()

note_verdicts() {
  local key
  for key in "${!handin_of[@]}"; do
    if has_passed "${handin_of[$key]}"; then verdict_of[$key]=passed; else verdict_of[$key]=failed; fi
  done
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
