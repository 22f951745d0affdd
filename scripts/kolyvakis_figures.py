import pandas as pd

from suture.job import job
from suture.papers.figures import draw

with job(snakemake.log[0]):
    for name, path in snakemake.output.items():
        draw(name, pd.read_csv(snakemake.input[name], sep="\t"), path)
