#!/bin/sh
# Takes the place of a pool for a real condor_dagman, which calls it as condor_submit. The real
# condor_submit makes the job's ad; this runs the job at once, and logs the events that DAGMan awaits.
ad=$(condor_submit -dry-run - "$@") || exit
value() { printf '%s\n' "$ad" | sed -n "s/^$1=\"\(.*\)\"\$/\1/p"; }
node=$(value DAGNodeName)
log=$(value DAGManNodesLog)
printf '%s\n' "$ad" > "$node.ad"

case $node in
  part-*)
    dag=$node.dag
    _CONDOR_DAGMAN_LOG=$dag.dagman.out \
      condor_dagman -p 0 -f -l . -Lockfile "$dag.lock" -Dag "$dag" -CsdVersion "$(condor_version | head -n 1)" > /dev/null
    ;;
  *) "$(value Cmd)" $(value Args)$(value Arguments) > "$(value Out)" 2> "$(value Err)" ;;
esac
code=$?

echo "$node" >> submitted
cluster=$(wc -l < submitted)
stamp=$(printf '(%03d.000.000) %s' "$cluster" "$(date '+%Y-%m-%d %H:%M:%S')")
{
  printf '000 %s Job submitted from host: <127.0.0.1:0>\n    DAG Node: %s\n...\n' "$stamp" "$node"
  printf '005 %s Job terminated.\n\t(1) Normal termination (return value %d)\n' "$stamp" "$code"
  printf '\t\tUsr 0 00:00:00, Sys 0 00:00:00  -  %s Usage\n' 'Run Remote' 'Run Local' 'Total Remote' 'Total Local'
  echo ...
} >> "$log"
echo "1 job(s) submitted to cluster $cluster."
