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
  write_program three 'printf("no line end"); exit(3);'
  make
  cd /
  run -0 bash "$KIT/jobs/show.sh" 'a b'
  has_line '<a b>' 'cuda-kit: show exited with status 0'
  run -3 bash "$KIT/jobs/three.sh"
  has_line 'cuda-kit: three exited with status 3'
}

@test "ARGS splits into words as a shell would, with no expansion" {
  read -r args <<'TEXT'
one 'two  words' "it's \"x\" \n" a\ b '' $HOME $(shell touch ran) `touch` * ~ & ; %j #no
TEXT
  expected=$(printf '<%s>\n' one 'two  words' 'it'\''s "x" \n' 'a b' '' '$HOME' '$(shell' touch 'ran)' '`touch`' '*' '~' '&' ';' %j '#no')
  run -0 make run PROG=show "ARGS=$args"
  contains "$expected"
  echo "ARGS = ${args% #no} '#no'" >local.conf
  run -0 make run PROG=show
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

@test "a value that looks like a placeholder is not filled in" {
  run -0 make run PROG=show ARGS=@KIT@
  has_line '<@KIT@>'
}

@test "an unknown placeholder is an error with its line" {
  printf '#!/bin/bash\n\necho @QUEU@\n' >mine.in
  run -2 make jobs TEMPLATE=mine.in
  contains 'mine.in:3' '@QUEU@' 'Did you mean @QUEUE@?'
}

@test "make run refuses a template with no verdict line" {
  printf '#!/bin/bash\n@COMMAND@\n' >mine.in
  run -2 make run TEMPLATE=mine.in
  contains 'does not print the verdict line'
}

@test "nodes, GPUs and arrays reach the directives" {
  run -0 make jobs SITE=h200 NODES=2 GPUS=4 ARRAY=3
  run -0 cat jobs/add_cuda.sh
  has_line '#SBATCH --nodes=2' '#SBATCH --ntasks=8' '#SBATCH --ntasks-per-node=4' '#SBATCH --gres=gpu:4' '#SBATCH --array=1-3'
}

@test "what a site cannot express is refused" {
  run -2 make jobs SITE=vista GPUS=2
  contains 'GPUS = 2 cannot be asked for'
  run -2 make jobs SITE=h200 NODES=2 GPU_REQUEST=--gpus=1
  contains @TOTAL_GPUS@
  run -2 make jobs NODES=2
  contains 'needs a scheduler'
  run -2 make jobs SITE=h200 'LOG_DIR=a\b'
  contains backslash
}

@test "an edited script survives a new render and make clean, as do logs and settings" {
  make run
  make jobs
  echo '# mine' >local.conf
  sed -i 's/^status=/echo mine\n&/' jobs/show.sh
  echo 'echo more' >>jobs/add_cuda.sh
  echo 'echo my own' >jobs/own.sh
  before=$(cat jobs/*.sh logs/* local.conf jobs/sites/*)
  run -0 make jobs SITE=vista
  contains 'kept jobs/show.sh' 'kept jobs/add_cuda.sh' 'make jobs'
  run -0 make clean
  [[ ! -e build && $(cat jobs/*.sh logs/* local.conf jobs/sites/*) == "$before" ]]
}

@test "make run says that it does not use an edited script" {
  make jobs
  echo 'exit 9' >>jobs/add_cuda.sh
  run -0 make run
  contains 'does not use your edited jobs/add_cuda.sh'
}

@test "make clean removes unedited scripts, but no log, even under build/" {
  make jobs run LOG_DIR=build/logs
  run -0 make clean
  [[ ! -e jobs/add_cuda.sh && ! -e build/cpu ]]
  grep 'array sum is correct' build/logs/add_cuda.*.out
}

@test "the script of a program that has gone is removed" {
  make jobs
  rm src/show.c
  make jobs
  [[ ! -e jobs/show.sh ]]
}

@test "a moved tree renders its jobs afresh, and a path may hold spaces and quotes" {
  make
  mv "$KIT" "$WORK/Ana's kit & co; 100%"
  cd "$WORK/Ana's kit & co; 100%"
  run -0 make
  run -0 bash jobs/add_cuda.sh
  has_line 'array sum is correct'
}

@test "a path that nvcc would run is refused before anything is built" {
  for name in 'a$(touch ran)' 'a`touch ran`' 'a"b' 'a\b'; do
    copy_kit "$WORK/kit2"
    mv "$WORK/kit2" "$WORK/$name"
    run -2 make -C "$WORK/$name"
    contains "cannot take: $WORK/$name"
    [[ ! -e $WORK/$name/build ]]
  done
}
