# pin gcc/13.2.0 cuda/12.5: loads these modules in order, in place of any other version of each.
# Every modulefile in cuda-kit/ uses it, under Lmod and Environment Modules alike.
proc pin {args} {
  # Environment Modules 3 does not know the form $::env.
  global env ModuleTool
  # Lmod takes this module for another version of an install's own, and unloads that.
  if {[info exists env(CUDA_KIT_BIN)]} { append-path PATH $env(CUDA_KIT_BIN) }
  if {![module-info mode load]} {
    # In a hierarchy, a module can be unloaded only while the one before it is there.
    foreach wanted [backwards $args] { module load $wanted }
    return
  }
  # A swap keeps the modules that depend on the old version, but only a recent Environment Modules
  # is sure to allow one here. Elsewhere the old versions are unloaded first.
  set swaps [expr {[info exists ModuleTool] && $ModuleTool == "Modules"}]
  if {!$swaps} {
    foreach wanted [backwards $args] {
      foreach other [other_versions $wanted] { module unload $other }
    }
  }
  foreach wanted $args {
    if {$swaps && [llength [other_versions $wanted]]} {
      module swap [lindex [other_versions $wanted] 0] $wanted
    } else {
      module load $wanted
    }
    # Lmod loads only after it has read the whole file, and stops by itself when a module is missing.
    if {![info exists env(LMOD_CMD)] && ![is-loaded $wanted]} { error "the pinned module $wanted did not load" }
  }
}

proc other_versions {wanted} {
  global env
  set others {}
  if {![info exists env(LOADEDMODULES)]} { return $others }
  foreach loaded [split $env(LOADEDMODULES) :] {
    if {[string match [file dirname $wanted]/* $loaded] && ![string match $wanted.* $loaded.]} { lappend others $loaded }
  }
  return $others
}

# The Tcl of an old cluster has no lreverse.
proc backwards {items} {
  set result {}
  foreach item $items { set result [linsert $result 0 $item] }
  return $result
}
