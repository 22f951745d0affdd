"""What the `suture` command does around the workflow. Only this part knows of Snakemake."""
