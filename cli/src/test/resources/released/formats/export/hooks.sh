# Every job reads this file before it starts. Set PATH here, and define the hooks that your pool
# needs. A hook that fails makes its job fail.
#
# enter_site SITE        At the site, before a task: go to the folder that holds the site's files.
#                        By default a task stays where HTCondor starts it.
# run_task ID TYPE       At the site: run a task that has no executable. There is no default.
# stage FROM TO FILE...  On the submit machine: copy the files from one site to another.
#                        By default nothing is copied, and the files must be in this folder.
