# Snakemake applies this to every run of the workflow.

# The default scheduler starts a solver process whenever a job ends.
scheduler: greedy
# The workflow takes a lock of its own, which a kill cannot leave behind.
nolock: true
rerun-incomplete: true
