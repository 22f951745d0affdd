from suture.job import job
from suture.report.figures import draw_figures

with job(snakemake.log[0]):
    draw_figures(dict(snakemake.input.items()), snakemake.params.paths)
