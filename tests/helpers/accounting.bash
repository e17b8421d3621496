# A real accounting database, slurmdbd on MariaDB, for a cluster from new_cluster.

manage() { sacctmgr --immediate --quiet "$@" >/dev/null; }

# add_accounting NAME: starts the database, and restarts that cluster so that it enforces it.
add_accounting() {
  local address port database=(--no-defaults "--user=$USER" "--datadir=$CLUSTER/database")
  address=$(host_address)
  port=$(free_ports "$address")
  mariadb-install-db "${database[@]}" --auth-root-authentication-method=normal --skip-test-db >/dev/null
  start_daemon "$CLUSTER" mariadbd mariadbd "${database[@]}" "--socket=$CLUSTER/database.socket" \
    --bind-address=127.0.0.1 "--port=$port" --skip-name-resolve --innodb-flush-log-at-trx-commit=0
  within 60 grep -q 'ready for connections' "$CLUSTER/mariadbd.log"

  (umask 077 && printf '%s\n' "AuthInfo=socket=$CLUSTER/munge.socket" "SlurmUser=$USER" "PidFile=$CLUSTER/slurmdbd.own" \
    "DbdHost=${HOSTNAME%%.*}" "DbdPort=$((port + 1))" CommunicationParameters=NoInAddrAny \
    StorageType=accounting_storage/mysql StorageHost=127.0.0.1 "StoragePort=$port" StorageUser=root >"$CLUSTER/slurmdbd.conf")
  printf '%s\n' AccountingStorageType=accounting_storage/slurmdbd "AccountingStorageHost=$address" \
    "AccountingStoragePort=$((port + 1))" "AccountingStoragePass=$CLUSTER/munge.socket" \
    AccountingStorageEnforce=associations,limits,qos >>"$SLURM_CONF"
  # stop_daemons knows its own by the folder in their command lines.
  ln -s "$(command -v slurmdbd)" "$CLUSTER/slurmdbd"
  start_daemon "$CLUSTER" slurmdbd "$CLUSTER/slurmdbd" -D
  within 60 sacctmgr show cluster &>/dev/null
  manage add cluster "$1"

  stop_daemons "$CLUSTER/slurmctld.pid"
  rm -r "$CLUSTER"/state/*
  start_controller "$CLUSTER"
  within 60 nodes_are_up
}

# add_second_cluster NAME: in $WORK/NAME, with the same database and the same key.
add_second_cluster() {
  local first=$SLURM_CONF
  manage add cluster "$1"
  manage add account physics "cluster=$1"
  manage add user "$USER" account=physics "cluster=$1"
  start_cluster "$WORK/$1" "$1" < <(grep -E '^(AuthInfo|AccountingStorage(Type|Host|Port|Pass))=' "$first" &&
    printf '%s\n' FirstJobId=5000 NodeName=far 'PartitionName=all Nodes=far Default=YES')
  SLURM_CONF=$first
  within 30 sinfo "--clusters=$1" &>/dev/null
}
