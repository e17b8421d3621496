# Runs Bats files side by side, and reports the results and each file's CPU time.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The test files that take minutes.
LONGEST_FILES='tests/(teach/|cpu/checker|dev/docs)'

# test_files [PATH...]: prints the Bats files in these files and folders; by default, all but those
# of make stacks. The longest come first and then those tagged slow, so that no core is idle at
# the end.
test_files() {
  local files
  if (($# == 0)); then
    mapfile -t files < <(find tests -name '*.bats' ! -path 'tests/stacks/*' | sort)
  else
    mapfile -t files < <(find "$@" -name '*.bats' | sort)
  fi
  ((${#files[@]} > 0)) || die "there is no Bats file in: ${*:-tests}"
  {
    printf '%s\n' "${files[@]}" | grep -E "$LONGEST_FILES" || true
    grep -l '^# bats file_tags=.*slow' "${files[@]}" || true
    printf '%s\n' "${files[@]}"
  } | awk '!seen[$0]++'
}

# use_awk NAME: the tests' awk is that one, if it is installed.
use_awk() {
  local path
  path=$(type -P "$1") || return 0
  mkdir -p "$scratch/awk"
  ln -sf "$path" "$scratch/awk/awk"
  PATH=$scratch/awk:$PATH
}

# Where libc's debug files are installed, AddressSanitizer unpacks them before each of the
# checker's findings. That takes longer than most test programs do, so the tests hide them.
HIDE_DEBUG_FILES=(unshare --mount sh -c 'mount -t tmpfs none /usr/lib/debug && exec "$@"' sh)

# run_bats TAGS [PATH...]: each word of TAGS is a filter for Bats's --filter-tags. A test runs if
# it passes any of the filters, or if there are none.
# It prints each file's results as that file ends, and then "N passed, N failed, N skipped".
run_bats() {
  local tags=$1 files runner=(xargs -d '\n' -n 1) status=0
  use_installed_tools
  have bats || die 'the tests need Bats' 'Install it, and the rest:  make deps'
  files=$(test_files "${@:2}") || exit
  if [[ -z ${CUDA_KIT_TEST_SITE-} ]]; then
    # Many tests wait for a scheduler, so more files than cores run at once.
    runner+=(-P $(($(nproc) + 4)))
    if "${HIDE_DEBUG_FILES[@]}" true 2>/dev/null; then
      runner=("${HIDE_DEBUG_FILES[@]}" "${runner[@]}")
    fi
    if private_network true 2>/dev/null; then runner=(private_network "${runner[@]}"); fi
  fi
  # What the files share: built kits, compiled objects and clusters. Some tests play other users.
  CUDA_KIT_TEST_SHARED=$(mktemp -d)
  chmod 755 "$CUDA_KIT_TEST_SHARED"
  on_exit rm -rf "$CUDA_KIT_TEST_SHARED"
  USER=${USER:-$(id -un)}
  export CUDA_KIT_TEST_SHARED CUDA_KIT_TEST_RUNNER=$$ USER
  in_user_locale "${runner[@]}" tools/dev/run-test-file "$tags" <<<"$files" |
    awk -f tools/dev/test-summary.awk || status=$?
  return "$status"
}
