# Loads the site's modulefile. The build and the job run the very same lines.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# module is a shell function, which a job's shell may not have been given.
# shellcheck disable=SC2016
FIND_MODULE_COMMAND='command -v module >/dev/null || . "$MODULESHOME/init/bash" 2>/dev/null || . /etc/profile'

site_modulefile() { printf '%s\n' "$(site_root)modules/cuda-kit/${setting[SITE]}"; }

# module_lines [KIT_PATH]: prints those lines; none for a site with neither a modulefile nor MODULE_INIT.
module_lines() {
  local name=cuda-kit/${setting[SITE]} path=${1-$kit_dir} root
  root=$(site_root)
  # A drafted site may be in the project, and not in the kit.
  if [[ $root != "$kit" && $path == "$kit_dir" ]]; then path=$project_dir${root:+/${root%/}}; fi
  if [[ -n ${setting[MODULE_INIT]} ]]; then printf '%s\n' "${setting[MODULE_INIT]}"; fi
  [[ -f ${root}modules/$name ]] || return 0
  echo "$FIND_MODULE_COMMAND"
  # Lmod would otherwise announce the swap in every log.
  if is_install; then
    echo "module unload cuda-kit # The modulefile that is loaded below has the same name."
  fi
  if [[ $path =~ $PLAIN_PATH ]]; then
    echo "module use $path/modules"
  else
    echo "cd $(quote "$path") && module use /proc/self/cwd/modules" \
      "# Lmod cannot handle the characters in this path."
  fi
  echo "module load $name || exit"
  echo "[[ \$LOADEDMODULES == *$name* ]] || exit # Old module commands fail with status 0."
}

# Prints the modules that the site's modulefile names, one to a line.
pinned_modules() {
  [[ -f $(site_modulefile) ]] || return 0
  sed -nE 's/;? *#.*//; s/[{}"\r]//g; s/^[[:blank:]]*(pin|depends-on|module +(load|add)) +//p' "$(site_modulefile)" | tr -s '[:blank:]' '\n'
}

REMOVE_MARK='Save it as UTF-8 with no BOM.'

# marked_modulefile NAME [MODULEPATH]: says so if its file starts with a byte-order mark, which makes Lmod and
# Environment Modules call the module unknown. Fails if it does not.
marked_modulefile() {
  local folders folder file
  IFS=: read -ra folders <<<"${2-${MODULEPATH-}}"
  for folder in "${folders[@]}"; do
    for file in "$folder/$1"{,.lua} "$folder/$1"/*; do
      [[ -f $file && $(head -c 3 <"$file" | tr -d '\0') == "$BYTE_ORDER_MARK" ]] || continue
      echo "$file starts with an invisible byte-order mark, so it cannot be loaded"
      return
    done
  done
  return 1
}

# Exits if the load fails, so call it in a subshell, which also keeps the modules from the caller.
load_modules() {
  local options=$- text
  if [[ -z ${setting[MODULE_INIT]} && ! -f $(site_modulefile) ]]; then return; fi
  if text=$(marked_modulefile "cuda-kit/${setting[SITE]}" "$(site_root)modules"); then
    die_of module-broken "$text" "$REMOVE_MARK"
  fi
  text=$(module_lines)
  # The module systems' own scripts are not written for strict mode.
  set +eu +o pipefail
  shopt -u nullglob
  # The braces keep the lines from reading each other as input, or printing to standard output.
  source /dev/stdin <<<"{ $text
  :; } </dev/null >&2"
  shopt -s nullglob
  # Put back -e and -u, if they were set.
  set "-${options//[^eu]/}" -o pipefail
  cd "$project_dir" || exit
}
