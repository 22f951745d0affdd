from suture.core.job import job
from suture.review.page.render import write_report

with job(snakemake.log[0]):
    params = snakemake.params
    page = snakemake.output.page
    write_report(page, params.tasks, params.evaluation, params.figures, params.packed)
