# Finds the exercises, their files, and the exercise that EXERCISE names.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints their names, NN-name, in the course's order.
list_exercises() {
  local check name count=0
  for check in exercises/[0-9][0-9]-*/check.@(cu|bash); do
    name=${check#exercises/}
    name=${name%/*}
    if [[ $name =~ $PLAIN_NAME ]]; then
      echo "$name"
      count=$((count + 1))
    else
      warn "exercises/$name is left out: its name may have only letters, digits and _ . + -"
    fi
  done
  if ((count > 0)); then return; fi
  if [[ $project_dir == */exercises?(/[0-9][0-9]-*) ]]; then
    die 'type this command in the folder that holds exercises/' \
      "  cd $(quote "${project_dir%/exercises*}")"
  fi
  die "there are no exercises in $project_dir/exercises" \
    ${kit:+"For a working copy that has them:  cuda-kit init FOLDER"}
}

# The answer to such an exercise is a job script. To any other, it is CUDA.
is_script_exercise() { [[ -f exercises/$1/check.bash ]]; }

# answer_file NAME: prints the path of the file that the learner edits.
answer_file() {
  local name=$1 ending=cu
  if is_script_exercise "$name"; then ending='sh'; fi
  echo "exercises/$name/exercise.$ending"
}

# solution_file NAME: prints its path. A class's copy has no such file.
solution_file() {
  local answer
  answer=$(answer_file "$1")
  echo "${answer%/*}/solution.${answer##*.}"
}

# named_exercise NAME...: prints the exercise that EXERCISE means, or nothing if it is not given.
named_exercise() {
  local name lower found=() meant wanted=${option[EXERCISE]-}
  if [[ -z $wanted ]]; then return; fi
  # The shell completes it to a path.
  wanted=${wanted#*exercises/}
  wanted=${wanted%%/*}
  for name; do
    lower=${name,,}
    case ${wanted,,} in
      "$lower" | "${lower:3}" | "${name:0:2}" | "$((10#${name:0:2}))") found+=("$name") ;;
    esac
  done
  if ((${#found[@]} > 1)); then
    die "EXERCISE = $wanted could be any of: ${found[*]}" 'Give the whole name.'
  elif ((${#found[@]} == 0)); then
    meant=$(text_query closest "$wanted" "$@" "${@#??-}")
    die "there is no exercise ${option[EXERCISE]}" \
      "${meant:+Did you mean $meant? }The exercises are: $*"
  fi
  echo "${found[0]}"
}

# exercise_option NAME: prints EXERCISE= with its number, or with its name if the number is shared.
exercise_option() {
  local name=$1 same_number=("exercises/${1:0:3}"*)
  if ((${#same_number[@]} == 1)); then name=${name:0:2}; fi
  echo "EXERCISE=$name"
}
