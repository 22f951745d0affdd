# Snakemake applies this to every run of the workflow.

# The default scheduler starts a solver process whenever a job ends.
scheduler: greedy
# Snakemake lingers for one such timespan before it exits, and its default is a second.
max-jobs-per-timespan: 20/20ms
# The workflow takes a lock of its own, which a kill cannot leave behind.
nolock: true
rerun-incomplete: true
