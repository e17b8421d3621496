#!/usr/bin/env bats
# The folders in which a compiler's options make it look for files.

load ../helpers/kit

folders() { search_options "$@" | paste -sd " "; }

@test "each spelling of an option gives its folder, and nothing else does" {
  check_table folders <<'TABLE'
-Ia|-O2|-Lb|=-Ia -Lb
-I|a|-L|/b|x.cu|=-Ia -L/b
-Ia,b|=-Ia -Ib
-isystem|a|-iquote|b|-idirafterc|=-Ia -Ib -Ic
--include-path=a|--system-include|b|--library-path|c|=-Ia -Ib -Lc
-Xcompiler|-Wall -I a -Ib|-Ic|=-Ia -Ib -Ic
--compiler-options=-Ia,-isystem,b|=-Ia -Ib
-DI=1|-include|a.h|-lm|-Ia|=-Ia
TABLE
}
