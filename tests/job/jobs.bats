#!/usr/bin/env bats
# make jobs and make clean: templates, quoting, and the scripts that users edit.
# shellcheck disable=SC2016

load ../helpers/kit

setup() {
  new_kit add_cuda
  write_program show 'for (int i = 1; i < argc; i++) printf("<%s>\n", argv[i]);'
}

NASTY='a b'\''c"d$(touch ran)`touch ran`&;%j\e#$HOME'

@test "a script for any site renders anywhere, in about 25 lines" {
  run -0 make jobs SITE=h200
  run -0 cat jobs/add_cuda.sh
  has_line '#SBATCH --partition=bi-h200' '#SBATCH --gres=gpu:1' "#SBATCH --output=$KIT/logs/add_cuda.%j.out"
  ((${#lines[@]} <= 26))
  [[ -d logs ]]
}

@test "a script runs from any folder, passes its arguments on, and ends with the status" {
  rm src/add_cuda.cu
  write_program three 'printf("no line end"); exit(3);'
  make
  cd /
  run -0 bash "$KIT/jobs/show.sh" 'a b'
  has_line '<a b>' 'cuda-kit: show exited with status 0'
  run -3 bash "$KIT/jobs/three.sh"
  has_line 'cuda-kit: three exited with status 3'
}

@test "ARGS splits into words as a shell would, with no expansion and no placeholders" {
  rm src/add_cuda.cu
  read -r args <<'TEXT'
one 'two  words' "it's \"x\" \n" a\ b '' $HOME $(shell touch ran) `touch` * ~ & ; %j @KIT@ #no
TEXT
  expected=$(printf '<%s>\n' one 'two  words' 'it'\''s "x" \n' 'a b' '' '$HOME' '$(shell' touch 'ran)' '`touch`' '*' '~' '&' ';' %j @KIT@ '#no')
  run -0 make run PROG=show "ARGS=$args"
  contains "$expected"
  echo "ARGS = ${args% #no} '#no'" >local.conf
  make jobs
  run -0 bash jobs/show.sh
  contains "$expected"
  [[ ! -e ran ]]
}

@test "a value stays text wherever a site's template puts it" {
  cat >mine.in <<'TEXT'
#!/bin/bash
# For @ACCOUNT@
printf '%s\n' @ACCOUNT@ "in @ACCOUNT@ double" 'in @ACCOUNT@ single'
cat <<END >/dev/null
@ACCOUNT@
END
TEXT
  run -0 make jobs TEMPLATE=mine.in "ACCOUNT=$NASTY"
  run -0 bash jobs/add_cuda.sh
  [[ $output == "$(printf '%s\n' "$NASTY" "in $NASTY double" "in $NASTY single")" && ! -e ran ]]
}

@test "make run refuses a template with no verdict line" {
  printf '#!/bin/bash\n@COMMAND@\n' >mine.in
  run -2 make run TEMPLATE=mine.in
  contains 'does not print the verdict line'
}

@test "an edited script survives a new render and make clean, as do logs and settings" {
  rm src/add_cuda.cu
  write_program other ''
  make jobs run
  echo '# mine' >local.conf
  sed -i 's/^status=/echo mine\n&/' jobs/show.sh
  echo 'echo more' >>jobs/other.sh
  echo 'echo my own' >jobs/own.sh
  before=$(cat jobs/*.sh logs/* local.conf jobs/sites/*)
  run -0 make jobs SITE=vista
  contains 'kept jobs/show.sh' 'kept jobs/other.sh' 'make jobs'
  run -0 make clean
  [[ ! -e build && $(cat jobs/*.sh logs/* local.conf jobs/sites/*) == "$before" ]]
}

@test "make run says that it does not use an edited script" {
  rm src/add_cuda.cu
  make jobs
  echo 'exit 9' >>jobs/show.sh
  run -0 make run
  contains 'does not use your edited jobs/show.sh'
}

@test "make clean removes unedited scripts, but no log, even under build/" {
  rm src/add_cuda.cu
  make jobs run LOG_DIR=build/logs ARGS=logged
  run -0 make clean
  [[ ! -e jobs/show.sh && ! -e build/cpu ]]
  grep '<logged>' build/logs/show.*.out
}

@test "the script of a program that has gone is removed" {
  make jobs
  rm src/show.c
  make jobs
  [[ ! -e jobs/show.sh ]]
}

@test "a moved tree renders its jobs afresh, and a path may hold spaces and quotes" {
  rm src/show.c
  make jobs
  mv "$KIT" "$WORK/Ana's kit & co; 100%"
  cd "$WORK/Ana's kit & co; 100%"
  run -0 make
  run -0 bash jobs/add_cuda.sh
  has_line 'array sum is correct'
}

@test "a path that nvcc would run is refused before anything is built" {
  rm -r build
  for name in 'a$(touch ran)' 'a`touch ran`' 'a"b' 'a\b'; do
    cp -al "$KIT" "$WORK/$name"
    run -2 make -C "$WORK/$name"
    contains "cannot take: $WORK/$name"
    [[ ! -e $WORK/$name/build ]]
  done
}
