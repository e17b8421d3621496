#!/usr/bin/env bats
# make install and cuda-kit init: one read-only kit for many users.
# shellcheck disable=SC2016,SC2088
# bats file_tags=slow

load ../helpers/kit

# Other users cannot enter Bats's own folders.
setup() {
  BATS_TEST_TMPDIR=$(mktemp -d /tmp/cuda-kit-install.XXXXXX)
  chmod 755 "$BATS_TEST_TMPDIR"
  plain_environment
  PREFIX=$WORK/apps SHARE=$WORK/apps/share/cuda-kit
  cd "$WORK" || return
  copy_release clone
}

teardown() {
  [[ ! -d $WORK/slurm ]] || stop_cluster "$WORK/slurm"
  chmod -R u+w "$WORK" && rm -rf "$WORK"
}

# as USER CODE: in that user's own home, after the module is loaded.
as() {
  install -d -o "$1" "$WORK/homes/$1"
  setpriv "--reuid=$1" "--regid=$(id -g "$1")" --clear-groups env -u TMPDIR "HOME=$WORK/homes/$1" "USER=$1" \
    bash -ec "cd; module use $PREFIX/share/modulefiles; module load cuda-kit; $2"
}

@test "two users work at once from a read-only install, through a link, with the clone gone" {
  ((EUID == 0)) || skip 'only root can play other users'
  new_sandbox_cluster
  make -C clone dist
  tar -xf clone/build/*.tar.gz
  mkdir real && ln -s real apps
  (umask 077 && make -C cuda-kit-* install "PREFIX=$PREFIX")
  rm -r clone cuda-kit-*
  before=$(find real -printf '%p %T@\n')
  for user in nobody daemon; do
    as "$user" 'cuda-kit init ~/course; cd course; make; sbatch --wait jobs/add_cuda.sh; make run CMD="id -un"' &>"$user.out" 3>&- &
    users+=($!)
  done
  wait "${users[0]}" && wait "${users[1]}" || fail "$(tail -n 20 ./*.out)"
  for user in nobody daemon; do
    run -0 cat "$user.out" "homes/$user"/course/logs/add_cuda.*.out
    has_line "$user" 'array sum is correct'
  done
  run -0 as daemon 'cd course; make shell CMD="cuda-kit --version"; make jobs SITE=vista; make doctor verify help quickstart dist clean'
  has_line "cuda-kit $(<"$ROOT/VERSION")"
  grep -x "CUDA_KIT_HOME = $SHARE" homes/nobody/course/Makefile
  run -2 as nobody 'cd course; make learn'
  contains 'next, open exercises/01-first-launch/exercise.cu'
  [[ $(find real -printf '%p %T@\n') == "$before" ]]

  echo 'MINUTES = 7' >>"$SHARE/jobs/sites/sandbox.conf"
  run -0 as daemon 'cd course; make jobs; cat jobs/add_cuda.sh'
  has_line '#SBATCH --time=7'
}

@test "with no site file in a read-only install a user gets a draft, which gives way to the staff's" {
  ((EUID == 0)) || skip 'only root can play other users'
  require git
  use_lmod
  write_module gcc/12
  write_module cuda/13.0
  new_cluster hill <<<$'NodeName=node1 Gres=gpu:a100:2\nPartitionName=gpu Nodes=node1 Default=YES'
  git -C clone init --quiet && git -C clone add . && git -C clone -c user.name=t -c user.email=t@t commit --quiet -m t
  git clone --quiet "file://$WORK/clone" cloned
  make -C cloned install "PREFIX=$PREFIX"
  rm -rf clone cloned
  run -0 as nobody 'echo "int main(void) { return 0; }" >x.c; cuda-kit run x.c DEVICE=cpu; ls -A; cat logs/*.sh'
  contains 'wrote .cuda-kit/jobs/sites/hill.conf' 'x exited with status 0' 'module load cuda-kit/hill'
  lacks $'\njobs\n' $'\nmodules\n'
  (umask 077 && "$PREFIX/bin/cuda-kit" site official)
  run -0 as nobody 'cuda-kit run -- true'
  contains 'site official'
  run -0 "$PREFIX/bin/cuda-kit" quickstart
  lacks .cuda-kit/
  has_line 'cuda-kit init ~/course && cd ~/course' "module use $SHARE/modules" "  module use $SHARE/modules"
}

@test "the module and a site's pins can both be loaded, under either module system" {
  make -C clone install "PREFIX=$PREFIX"
  for system in use_lmod use_environment_modules; do
    (
      "$system"
      write_module gcc/12
      write_module cuda/13.0
      module use "$PREFIX/share/modulefiles" && module load cuda-kit
      run -0 cuda-kit shell SITE=sandbox SCHEDULER=local -- sh -c 'echo "$LOADEDMODULES"; cuda-kit --version'
      contains cuda/13.0 cuda-kit/sandbox
      lacks reloaded
    )
  done
}

@test "an upgrade keeps the staff's files, wherever they mended them, and renews the rest" {
  cp -r clone next
  echo '# mended in the clone' >>clone/jobs/sites/vista.conf
  cp clone/jobs/sites/{della,ours}.conf
  touch clone/tools/obsolete clone/docs/{our-cluster,our-rules}.md clone/tools/our-tool
  rm next/docs/start/own-computer.md
  make -C clone install "PREFIX=$PREFIX"
  for file in jobs/sites/della.conf jobs/templates/slurm.sh.in modules/cuda-kit/della; do echo '# mended' >>"$SHARE/$file"; done
  rm "$SHARE/jobs/sites/euler.conf"
  echo 'our words' | tee -a "$SHARE"/{README.md,docs/our-cluster.md,tools/our-tool}
  kept=("$SHARE"/jobs/sites/{vista,della,ours}.conf "$SHARE"/{jobs/templates/slurm.sh.in,modules/cuda-kit/della})
  kept+=("$SHARE"/{docs/our-cluster.md,docs/our-rules.md,tools/our-tool})
  before=$(cat "${kept[@]}")
  for file in next/jobs/sites/{della,narval}.conf next/tools/commands/run.bash; do echo '# new' >>"$file"; done
  # A new file takes the group of its folder, where that is shared by the staff.
  if ((EUID == 0)); then chgrp daemon "$SHARE/jobs/sites" && chmod g+s "$SHARE/jobs/sites"; fi
  for _ in 1 2; do
    run -0 make -C next install "PREFIX=$PREFIX"
    contains "kept your own $SHARE/jobs/sites/della.conf"
    [[ $(cat "${kept[@]}") == "$before" && ! -e $SHARE/tools/obsolete && ! -e $SHARE/jobs/sites/euler.conf ]]
    [[ ! -e $SHARE/docs/start/own-computer.md ]]
    [[ $(find "$SHARE" -name '*.yours*' -exec tail -n 1 {} +) == 'our words' ]]
  done
  cmp {next,"$SHARE"}/jobs/sites/narval.conf
  [[ $(stat -c %G "$SHARE"/jobs/sites{,/narval.conf} | uniq | wc -l) == 1 && -z $(find "$SHARE" -name '.new.*') ]]
  cmp {next,"$SHARE"}/tools/commands/run.bash
}

@test "the list of shipped files has them as they are: make checksums" {
  [[ -n ${CI-} ]] || skip 'your own site files may differ'
  cd "$ROOT"
  cksum jobs/lessons.conf jobs/sites/* jobs/templates/* modules/cuda-kit/* >"$WORK/now"
  run -1 grep -vxFf tools/release/shipped.txt "$WORK/now"
  run -1 grep -vxFf <(cut -d ' ' -f 3 tools/release/shipped.txt) <(find docs -type f)
}

@test "DESTDIR stages an install, which names only PREFIX and nothing private" {
  echo 'ACCOUNT = private' >clone/local.conf
  run -0 make -s -C clone install "PREFIX=$PREFIX" "DESTDIR=$WORK/my stage"
  as_shown_in docs/site/install.md
  [[ ! -e $PREFIX ]]
  run -1 grep -rlF -e "$WORK/my stage" -e "$WORK/clone" 'my stage'
  mv "my stage$PREFIX" "$PREFIX"
  [[ ! -e $SHARE/local.conf ]]
  ln -s "$PREFIX/bin/cuda-kit" "$BIN"
  run -0 cuda-kit run -- echo hello
  run -0 bash -c 'source "$0" && complete -p cuda-kit' "$PREFIX/share/bash-completion/completions/cuda-kit"
}

@test "install and init overwrite nothing, and refuse what they cannot do" {
  mkdir -p other/bin && echo mine >other/bin/cuda-kit
  for pair in '=say where' "$WORK/a b=spaces" '~/x=not expanded' "$WORK/other=did not write"; do
    run -2 make -C clone install "PREFIX=${pair%=*}"
    contains "${pair#*=}"
  done
  mkdir -p course/src
  run -1 clone/tools/cuda-kit init course
  contains 'already has src'
  [[ $(find course other -type f) == other/bin/cuda-kit ]]
  clone/tools/cuda-kit init 'my course'
  mv clone moved
  run -2 make -C 'my course' run
  contains 'fix CUDA_KIT_HOME'
}

@test "from a working copy, the tests run in a private copy of the install" {
  printf '%s\n' '@''test one { [[ $PWD == */course/.deps/kit ]]; }' >clone/tests/one.bats
  make -C clone install "PREFIX=$PREFIX"
  "$PREFIX/bin/cuda-kit" init course
  run -0 env -i PATH="${PATH//"$BATS_LIBEXEC:"/}" HOME="$HOME" make -C course test
  has_line '1 passed, 0 failed, 0 skipped'
}
