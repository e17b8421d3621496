# Runs Bats files and counts the results.

# run_bats ARGUMENT...: prints TAP, then "N passed, N failed, N skipped".
run_bats() {
  local command=(bats --tap --timing --print-output-on-failure)
  use_installed_tools
  have bats || die 'the tests need Bats' 'Install it, and the rest:  make deps'
  if [[ -z ${CUDA_KIT_TEST_SITE-} ]]; then
    # Many tests wait for a scheduler, so more files than cores run at once.
    if have parallel; then command+=(--jobs $(($(nproc) + 3)) --no-parallelize-within-files); fi
    if private_network true 2>/dev/null; then command=(private_network "${command[@]}"); fi
  fi
  in_own_locale "${command[@]}" "$@" </dev/null | awk '
    { print; fflush() }
    /^not ok / { failed++ }
    /^ok / { if (/ # skip/) skipped++; else passed++ }
    END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }'
}
