#!/bin/sh
. ./node.sh
case $1 in
0)
  sw_enter east
  (exec /bin/solve -q) || exit
  ;;
1)
  sw_enter east
  sw_run b ''
  ;;
2)
  sw_stage store east mesh
  ;;
3)
  sw_stage east store peak.txt
  ;;
*) exit 64 ;;
esac
