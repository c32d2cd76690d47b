# An invented centre. Its jobs run from December 2024 to the morning of December 1, 2026.
site:
  name: Example Research Computing
  timezone: America/New_York
  user-months: calendar
  command: corehours
accounting:
  sacctmgr: ./no-slurm          # this centre is invented, so no real Slurm is asked for its accounts
clusters:
  alder: {cpus: 768}
  birch: {cpus: 160, gpus: {a100: 8, l40s: 4, h100: 8, "*": 0}}
people:
  file: people.csv
  accounts:
    brightwater: fbright
    dvorak: qdvorak
    eze: jeze
    haddad: uhaddad
    jovanovic: njovanov
    lindqvist: slindqvi
    nakamura: wnakamur
    okafor: cokafor
    oneill: aoneill
mail:
  from: reports@example.edu
  reply-to: help@example.edu
  subject: "Cluster use: {{headline}} ({{period}})"
  admins: [hpc-admins@example.edu]
storage:
  file: storage.csv
  projects:
    - {sponsor: fbright, filesystem: projects, fileset: brightwater, label: /projects/brightwater}
    - {sponsor: uhaddad, filesystem: projects, fileset: haddad, label: /projects/haddad}
    - {sponsor: wnakamur, filesystem: projects, fileset: nakamura, label: /projects/nakamura}
  scratch:
    - {cluster: alder, filesystem: scratch, fileset: root, label: /scratch}
owned:
  - {sponsor: wnakamur, cluster: birch, partitions: [h100], gpus: 4, label: The Nakamura H100 node}
allocations:
  file: allocations.csv
publish:
  folder: published
charges:
  currency: USD
  funds: funds.csv
  adjustments: adjustments.csv
  rates:                        # the first that matches applies
    - {qos: debug}              # no price: free
    - {qos: urgent, cpu-hour: 0.02, gpu-hour: 1.00}
    - {account: nakamura, partition: h100, cpu-hour: 0.01, gpu-hour: 0.20}   # the group owns a node there
    - {cluster: alder, cpu-hour: 0.01}
    - {cluster: birch, cpu-hour: 0.01, gpu-hour: {h100: 0.90, a100: 0.45, l40s: 0.30}}
energy:
  pue: 1.3
  grams-per-kwh: 240
  source: an invented regional grid
  watts:
    - {cluster: alder, cpu: 6}
    - {cluster: birch, cpu: 6, gpu: {h100: 700, a100: 400, l40s: 350}}
