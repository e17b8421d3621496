#!/usr/bin/env bats
# make dist, and the kit as a newcomer gets it.
# bats file_tags=slow

load ../helpers/kit

setup_file() {
  new_kit
  # tar stops if another test makes or removes a hard link to a file that it is reading.
  rm -r tools
  cp -a "$ROOT/tools" .
  add_exercises
  tar -C "$ROOT" -c .ci .github .clangd compile_flags.txt .clang-format .clang-tidy .editorconfig .gitattributes .gitignore .shellcheckrc CHANGELOG.md CONTRIBUTING.md LICENSE \
    README.md docs jobs/README.md tests/helpers | tar -x
  echo 'ACCOUNT = private' >local.conf
  make run jobs dist
  TARBALL=$KIT/build/cuda-kit-$(<VERSION).tar.gz
  export TARBALL
}

setup() {
  plain_environment
  cd "$WORK" || return
  tar -xf "$TARBALL"
  mv cuda-kit-* 'my kit'
}

@test "the tarball holds nothing private or built" {
  run -0 make -s -C 'my kit' dist
  as_shown_in docs/site/tarball.md
  run -0 tar -tf "$TARBALL"
  contains /Makefile /LICENSE /docs/ /tests/
  lacks /build/ /logs/ jobs/add_cuda.sh .deps
  [[ ! -e 'my kit/local.conf' ]]
}

@test "unpacked on a machine with only make, Bash, g++ and the basics, make run and make learn work" {
  require solutions
  for command in make bash g++ gcc as ld awk sed grep xargs \
    basename cat cksum cp cut date dirname env head install ln mkdir mktemp mv nproc readlink realpath rm rmdir \
    od sha256sum sleep sort stat tail tee timeout touch tr uname uniq wc; do
    ln -s "$(command -pv "$command")" "$BIN"
  done
  run -0 env -i PATH="$BIN" make -C 'my kit' run
  has_line 'array sum is correct'
  contains 'CPU runtime, not a GPU'
  lacks 'not found'
  cp 'my kit'/exercises/01-first-launch/{solution,exercise}.cu
  run -0 env -i PATH="$BIN" make -C 'my kit' learn EXERCISE=1
  lacks 'not found'
}

@test "copied to a home folder, it unpacks and runs as the page for newcomers says" {
  cp "$TARBALL" "$HOME" && cd "$HOME"
  awk -v mark='<!-- tested: tests/release/dist.bats -->' -v dir="$WORK" -f "$ROOT/tests/helpers/doc-blocks.awk" "$ROOT/docs/start/onto-a-cluster.md"
  bash "$WORK/.doc.sh"
  run -0 cat "$WORK"/.doc.*.actual
  as_shown_in docs/start/onto-a-cluster.md
}

@test "a solved exercise in the tarball is warned of, and make reset brings back a fresh one" {
  require untouched-exercises solutions
  cd 'my kit'
  cp exercises/07-grid-2d/{solution,exercise}.cu
  run -0 make dist
  contains 'exercises/07-grid-2d/exercise.cu has changed since it was handed out'
  lacks 06-grid
  tar -xf build/*.tar.gz
  cd cuda-kit-*
  make reset EXERCISE=7
  cmp exercises/07-grid-2d/exercise.cu "$ROOT/exercises/07-grid-2d/exercise.cu"
}

@test "cloned from a git URL, even as Git for Windows does it, make run works and leaves git clean" {
  require git
  git -C 'my kit' init -q
  git -C 'my kit' add .
  git -C 'my kit' -c user.name=test -c user.email=test@example.org commit -qm kit
  git clone -q -c core.autocrlf=true "file://$WORK/my kit" clone
  run -0 make -C clone run jobs
  has_line 'array sum is correct'
  [[ -z $(git -C clone status --porcelain) ]]
}

@test "a link that leads nowhere is named, and no tarball is written" {
  cd 'my kit'
  ln -s nowhere src/gone.cu
  run -2 make dist
  contains src/gone.cu 'must point to a file that exists'
  run -1 compgen -G 'build/*.tar.gz'
}

@test "the tarball holds a linked file itself, and no link" {
  echo 'SCHEDULER = local' >linked.conf
  ln -s "$PWD/linked.conf" 'my kit/jobs/sites/linked.conf'
  ln 'my kit/src/add_cuda.cu' 'my kit/src/twin.cu'
  make -C 'my kit' dist
  run -0 tar -tvf 'my kit'/build/*.tar.gz
  contains jobs/sites/linked.conf src/twin.cu
  run -1 grep '^[lh]' <<<"$output"
}
