# An invented centre. Its jobs cover September to November 2026.
site:
  name: Example Research Computing
  timezone: America/New_York
  user-months: calendar
clusters:
  alder:
    rename-partitions: {datascience: datasci, "cpu,physics": physics, "physics,cpu": cpu}
    split-partitions: [cryoem, gpu-ee]
    hide-gpu-efficiency: [mig]
    cpus: 48
    gpus: 2
  birch: {cpus: 12, gpus: 1}
  larch:
    aliases: [larch2]
    split-partitions: [cryoem]
    cpus: 4
    gpus: 1
  rowan:
    rename-partitions: {"*": all}
    split-partitions: [all]
    cpus: 20
    gpus: 1
people:
  file: people.csv
mail:
  from: reports@example.edu
  reply-to: help@example.edu
findings:                       # lowered to suit so small a centre
  idle-gpus: {below: 0.4, hours: 10}
  idle-cpus: {hours: 100}
  failed-jobs: {cpu-hours: 100, gpu-hours: 10}
storage:
  file: storage.csv
  projects:
    - {sponsor: jeze0, filesystem: projects.storage, fileset: JEZE0, label: /projects/EZE}
    - {sponsor: fbrig2, filesystem: projects.storage, fileset: FBRIG2, label: /projects/BRIGHTWATER}
  scratch:
    - {cluster: alder, filesystem: alder.gpfs, fileset: root, label: /scratch/gpfs}
owned:
  - {sponsor: fbrig2, cluster: alder, gpus: 2, label: The Brightwater node}
allocations:
  file: allocations.csv
alerts:
  levels: [0.6, 1]
charges:
  currency: USD
  funds: funds.csv
  adjustments: adjustments.csv
  rates:
    - {cluster: rowan}
    - {cpu-hour: 0.02, gpu-hour: 0.60}
