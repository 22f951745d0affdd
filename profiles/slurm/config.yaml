# Runs the workflow on SLURM. It needs snakemake-executor-plugin-slurm; see docs/clusters.md.
executor: slurm
jobs: 50
# The most cores of one job, and of the downloads that run on the submit node.
cores: 8
local-cores: 2
# Each retry adds a job's first allowance of memory and time again.
retries: 2
# A shared file system may show a finished job's files late.
latency-wait: 60
slurm-init-seconds-before-status-checks: 10
slurm-logdir: logs/slurm

# These take less time than a wait in the queue, so they share jobs.
groups:
  parse: parse
  align: align
  export: align
  changes: align
  answer_sheet: align
  audit: align
  correct: align
  pack_ontologies: summarise
  evaluate: summarise
  report: summarise
group-components:
  parse: 4
  align: 4
