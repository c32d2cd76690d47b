# Settings for corehours. Every key is optional, except mail.from for --email.
# A commented line shows the default, or an example where there is none.
# Paths are relative to this file. "corehours check" tries everything that is set here.

site:
  name: Research Computing            # signs the reports
  # timezone: America/New_York        # where days begin
  # command: corehours                # what users type to start corehours; their mail then names "corehours jobs"

accounting:
  # sacct: sacct                      # or a list of words: [ssh, login1, env, TZ=America/New_York, sacct]
  # clusters: [alder, larch]          # default: all
  # count: period                     # whole-jobs counts as Princeton's script does
  # slice-days: 7                     # days asked for in each call
  # timeout: 30m                      # for each call

# Only for clusters that need a rule.
# clusters:
#   alder:
#     aliases: [alder2]
#     rename-partitions: {datascience: datasci}
#     split-partitions: [mixed]       # becomes mixed(cpu) and mixed(gpu)
#     hide-gpu-efficiency: [mig]
#     threads-per-core: 1             # default: ask scontrol
#     cpus: 4096                      # for utilisation; default: ask sreport
#     gpus: 64

# Who sponsors whom. Set one or more of these; with none, people are grouped by Slurm account and no sponsor gets mail.
people:
  # sources: [slurm, passwd]          # sponsors are the coordinators in Slurm's account tree; names are from getent
  # account-pattern: "pi_{netid}"     # for accounts named after their sponsor
  # accounts: {physics: grace}        # Slurm account: its sponsor's NetID
  # file: people.csv                  # columns netid, name, email, sponsor, department
  # ldap:
  #   url: ldaps://ldap.example.edu   # or a list, tried in order
  #   base: dc=example,dc=edu
  #   filter: (!(nsAccountLock=true)) # leaves out disabled accounts
  #   attributes: {sponsor: manager}
  #   canary: {netid: ada, sponsor: grace}

mail:
  # from: reports@example.edu
  # domain: example.edu               # NETID@domain, where no source has an address
  # admins: [hpc-staff@example.edu]   # get the digest and a few sample copies
  # directors: [dean@example.edu]     # get "corehours report centre --email"
  # reply-to: help@example.edu
  subject: "Cluster use: {{headline}} ({{period}})"   # names an urgent allocation, or else the hours
  # host: localhost
  # port: 25
  # tls: starttls                     # or smtps, none; default: starttls with a login, and else whenever it is offered
  # helo: login1.example.edu          # the name with which corehours greets the server
  # username: reports
  # password-file: smtp-password      # for Microsoft 365, use oauth instead; see docs/mail.md
  # copies: {grace: [ada, office@example.edu]}   # who else gets a sponsor's report
  # unsubscribed-sponsors: []
  # unsubscribed-users: []
  templates: mail-templates           # "corehours init --templates" fills it; the files that you do not change follow upgrades

# What "corehours daily" mails, besides the alerts. 0 months turns a report off.
# daily:
#   sponsor-months: 3
#   user-months: 1
#   bill-on: 5                        # the day on which last month's bill is closed and mailed; default: none

# storage:
#   prometheus: http://prometheus.example.edu:9090
#   projects:
#     - {sponsor: grace, filesystem: projects.storage, fileset: HOPPER, label: /projects/HOPPER}
#   scratch:
#     - {cluster: alder, filesystem: alder.gpfs, fileset: root, label: /scratch/gpfs}

# allocations:
#   slurm: true                       # Slurm's GrpTRESMins limits
#   file: allocations.csv             # columns account, resource, amount, start, end

# publish:
#   folder: /srv/corehours-published  # everyone can read every allocation, its members, and each account's hours
#   ignore-private-data: false        # true publishes even if Slurm's PrivateData hides usage or jobs

# charges:
#   currency: USD
#   funds: funds.csv                  # who pays for each account
#   adjustments: adjustments.csv      # credits
#   rates:                            # the first that matches applies
#     - {partition: condo}
#     - {state: NODE_FAIL}
#     - {cpu-hour: 0.01, gpu-hour: {h100: 1.20, "*": 0.40}}

# Energy and carbon. These numbers are only examples: use those of your own data centre, grid and hardware.
# energy:
#   pue: 1.3
#   grams-per-kwh: 124
#   source: National grid average, 2024
#   watts:                            # the first that matches applies
#     - {partition: whole, metered: true, cpu: 5}
#     - {cpu: 7.5, gpu: {h100: 700, "*": 300}}

# alerts:                             # for corehours watch
#   levels: [0.8, 1]
#   expiry-days: [30, 7]
#   storage: 0.9
#   findings: false

# owned:
#   - {sponsor: grace, cluster: alder, partitions: [condo], gpus: 16, label: Hopper GPU nodes}

# Defaults for the GPU templates of "corehours template", named as its options.
# The templates cpu, mpi and array take only account, image and mounts.
# sbatch:
#   partition: gpu
