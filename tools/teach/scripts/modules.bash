# The rules on the modules that a job loads in the sandbox.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# The sandbox's own modules. Their versions are those of the learner's machine.
SANDBOX_MODULES='gcc|cuda'
# This one is in the kit's folder of modulefiles, and loads the other two.
KIT_MODULE=cuda-kit/sandbox
KIT_MODULE_FOLDER=modules

# What the steps so far have done. A line's number is 0 until there is such a line.
searches_kit_folder=no
kit_module_line=0
unload_line=0
purge_line=0
subshell_line=0
unload_all_line=0
# A line whose effect on the modules is not known.
unclear_line=0

# follow_modules [LAST_STEP]: works out the state of the modules before that step, or at the end.
follow_modules() {
  local last_step=${1-}
  searches_kit_folder=no kit_module_line=0 unload_line=0 purge_line=0
  subshell_line=0 unload_all_line=0 unclear_line=0
  each_record follow_module_step "$last_step" <<<"$(facts step)"
}

# follow_module_step LAST_STEP LINE STEP PLACE COMMAND WORD...
follow_module_step() {
  local last_step=$1 line=$2 step=$3 place=$4 command=$5 word words=() verb
  if [[ $command != @(module|ml) ]]; then return; fi
  if [[ -n $last_step ]] && ((step >= last_step)); then return; fi
  for word in "${@:6}"; do
    if [[ $word != @(--*|-[a-z]) ]]; then words+=("$word"); fi
  done
  verb=${words[0]-list}
  case $verb in
    list | li | avail | av | spider | show | display | whatis | help) return ;;
    keyword | is-* | save) return ;;
    load | add | try-load | unload | rm | del | purge | use | unuse) ;;
    -* | swap | switch | sw | reset | restore | r | refresh | update)
      unclear_line=$line
      return
      ;;
    *)
      if [[ $command == module ]]; then
        reject "$line" module-unknown "the module command has no subcommand \`$verb\`" \
          'The word after module says what to do, such as load, use, purge or list.'
      fi
      words=(load "${words[@]}")
      ;;
  esac
  if [[ $place == *doubt* ]]; then
    unclear_line=$line
  elif [[ $place == *subshell* ]]; then
    subshell_line=$line
  else
    apply_module_verb "$line" "$step" "${words[@]}"
  fi
}

# apply_module_verb LINE STEP VERB WORD...
apply_module_verb() {
  local line=$1 step=$2 verb=$3 word
  if [[ $verb == purge ]]; then
    unload_kit_module "$line"
    purge_line=$line
    return
  fi
  for word in "${@:4}"; do
    if [[ $word == *"$UNKNOWN"* ]]; then reject_unknown "$line" "$step" "the module command"; fi
    case $verb:$word in
      use:"$KIT_MODULE_FOLDER") searches_kit_folder=yes ;;
      unuse:"$KIT_MODULE_FOLDER") searches_kit_folder=no && unload_kit_module "$line" ;;
      use:* | unuse:*) reject_module_folder "$line" "$word" ;;
      load:* | add:* | try-load:"$KIT_MODULE") load_sandbox_module "$line" "$word" ;;
      try-load:*) ;;
      *:@(gcc|cuda|cuda-kit)?(/*)) unload_kit_module "$line" ;;
      *:all) unload_all_line=$line ;;
    esac
  done
}

unload_kit_module() {
  if ((kit_module_line > 0)); then unload_line=$1; fi
  kit_module_line=0
}

reject_module_folder() {
  local line=$1 folder=$2
  reject_unset_on "$line"
  if [[ $folder == /?*/"$KIT_MODULE_FOLDER" ]]; then
    cannot_follow "$line" 'an absolute path' "Give the path from the kit's folder, or from \$PWD."
  elif [[ $folder == /* ]]; then
    reject "$line" module-unknown "\`$folder\` is not inside the kit's folder" \
      "A path that starts with / starts at the top of the file system."
  fi
  reject "$line" module-unknown "\`$folder\` is not the folder of the kit's modulefiles" \
    "A module named A/B is the file A/B inside the folder that you give to module use."
}

load_sandbox_module() {
  local line=$1 name=$2
  if [[ $name =~ ^($SANDBOX_MODULES)$ ]]; then
    return
  elif [[ $name == "$KIT_MODULE_FOLDER"/* ]]; then
    reject "$line" module-unknown "\`$name\` is a file's path, and not a module's name" \
      'A name is the path inside a folder that the module command has been told to search.'
  elif [[ $name =~ ^($SANDBOX_MODULES)/ ]]; then
    reject "$line" module-unknown "the job cannot count on finding $name in the sandbox" \
      "The sandbox has one version of ${name%%/*}, which is the version on your own machine."
  elif [[ $name == cuda-kit?(/*) && $name != "$KIT_MODULE" ]]; then
    reject "$line" module-unknown "$name is not the kit's module for the sandbox" \
      'The kit has one module for each site, and a module for another site does not load here.'
  elif [[ $name != "$KIT_MODULE" ]]; then
    reject "$line" module-unknown "the sandbox has no module named \`$name\`" \
      'Each cluster has its own names, and capital letters count. module avail lists the names.'
  elif [[ $searches_kit_folder == no ]]; then
    if ((unclear_line > 0)); then cannot_follow "$unclear_line" 'what this line does'; fi
    reject "$line" module-unknown "the module command would not find $name here" \
      'It searches only a list of folders, and no earlier line adds the right folder to that list.'
  fi
  kit_module_line=$line
}

# has_kit_module_at COMMAND: when that runs, the kit's module is loaded, and nothing inherited is.
has_kit_module_at() {
  local command=$1 line step
  find_only_step "$command"
  IFS=$FIELD read -r line step _ <<<"${found_steps[0]}"
  follow_modules "$step"
  if ((unclear_line > 0 && (unclear_line > purge_line || kit_module_line == 0))); then
    cannot_follow "$unclear_line" 'what this line does to the modules' \
      'Use module purge, use, load and unload, outside any condition.'
  elif ((purge_line == 0 && unload_all_line > 0)); then
    reject "$unload_all_line" build-and-job-env-differ \
      "\`all\` is taken for a module's name, so this line unloads nothing" \
      'The module command has another subcommand that unloads all the modules.'
  elif ((kit_module_line == 0)); then
    reject "$line" build-and-job-env-differ "$command runs while the kit's module is not loaded" \
      "$(why_not_loaded)" 'A job needs the same modules to run a program as to compile it.'
  elif ((purge_line == 0)); then
    reject "$line" build-and-job-env-differ \
      "$command runs with the modules that the job has inherited" \
      'A job starts with the modules of the shell that submitted it, so it may work one day and' \
      'fail the next. No earlier line unloads them all.'
  fi
}

why_not_loaded() {
  if ((unload_line > 0)); then
    echo "Line $unload_line has unloaded that module, or a part of it."
  elif ((subshell_line > 0)); then
    echo "On line $subshell_line, module is in a pipe or a subshell, so it cannot change the shell."
  else
    echo 'No earlier line loads it. With no GPU, gcc and cuda alone give no working nvcc.'
  fi
}
