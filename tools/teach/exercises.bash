# Finds the exercises, and the one that EXERCISE names.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints their names, NN-name, in the course's order.
list_exercises() {
  local check name count=0
  for check in exercises/[0-9][0-9]-*/check.cu; do
    name=${check#exercises/} name=${name%/*}
    [[ $name =~ $PLAIN_NAME ]] || { warn "exercises/$name is left out: a name takes letters, digits and _ . + - alone" && continue; }
    echo "$name" && count=$((count + 1))
  done
  ((count > 0)) || die "there are no exercises in $project_dir/exercises" ${kit:+"For a working copy that has them:  cuda-kit init FOLDER"}
}

# named_exercise NAME...: prints the one that EXERCISE means; nothing if that is not given.
named_exercise() {
  local name lower found=() meant wanted=${option[EXERCISE]-}
  [[ -n $wanted ]] || return 0
  # As the shell completes it.
  wanted=${wanted#*exercises/} wanted=${wanted%%/*}
  for name; do
    lower=${name,,}
    case ${wanted,,} in "$lower" | "${lower:3}" | "${name:0:2}" | "$((10#${name:0:2}))") found+=("$name") ;; esac
  done
  ((${#found[@]} < 2)) || die "EXERCISE = $wanted could be any of: ${found[*]}" 'Give the whole name.'
  ((${#found[@]} == 0)) || { echo "${found[0]}" && return; }
  meant=$(text_query closest "$wanted" "$@" "${@#??-}")
  die "there is no exercise ${option[EXERCISE]}" "${meant:+Did you mean $meant? }The exercises are: $*"
}

fresh_copy_advice() {
  [[ -z $kit || ! -f ${kit}exercises/$1/exercise.cu ]] ||
    { echo "For a fresh copy, move yours aside and type:  cat ${kit}exercises/$1/exercise.cu > exercises/$1/exercise.cu" && return; }
  echo "For a fresh copy, move yours aside and type:  git checkout -- exercises/$1/exercise.cu"
  echo "With no git, take it from the tarball again: docs/exercises.md says how."
}
