pegasus: "5.0"
x-shared: &timed {profiles: {pegasus: {runtime: 2}}}
jobs:
  - type: job
    id: a
    name: cut
    arguments: [-i, in, '"two words"']
    uses:
      - {lfn: in, type: input}
      - {lfn: out, type: output, size: 7}
  - {<<: *timed, type: job, id: b, name: sum, uses: [{lfn: out, type: input}]}
jobDependencies:
  - {id: a, children: [b]}
replicaCatalog:
  replicas: [{lfn: in, metadata: {size: 5000000000}}]
transformationCatalog:
  transformations:
    - name: cut
      profiles: {pegasus: {runtime: "1.5", cores: 2}}
      sites: [{name: local, pfn: /bin/cut}]
