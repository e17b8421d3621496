# make help: this list
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# describe_command FILE: each command describes itself in its leading comment.
describe_command() {
  awk '/^# make[^:]*: / {
      colon = index($0, ": ")
      printf "  %-24s %s\n", substr($0, 3, colon - 3), substr($0, colon + 2)
    }
    !/^#/ { exit }' "$1"
}

# list_of VARIABLE: prints that list of commands.mk.
list_of() { sed -n "s/^$1 [:+]= //p" "${kit}tools/commands.mk"; }

read_command_line "$@"
echo 'Commands'
for name in build $(list_of user_commands); do
  describe_command "${kit}tools/commands/$name.bash"
done
for name in $(list_of dev_commands); do describe_command "${kit}tools/dev/$name"; done
echo
echo 'Settings: give them to make, as in make run PROG=saxpy, or keep them in local.conf'
awk -F '\t' '!/^#/ { printf "  %-22s %s%s\n", $1, $4, $3 == "-" ? "" : " (" $3 ")" }' \
  "${kit}tools/core/settings.tsv"
