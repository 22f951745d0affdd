from safetensors.torch import load_file

from suture.cost import measured
from suture.job import job
from suture.models.corpus import Corpus, write_arrays
from suture.models.device import claim_device
from suture.models.retrofitting import retrofit

with (
    job(snakemake.log[0]),
    claim_device(snakemake.resources.gpu) as device,
    measured(snakemake.output.cost),
):
    corpus, params = Corpus.load(snakemake.input.corpus), snakemake.params
    initial = load_file(snakemake.input.vectors)["words"].to(device)
    words = retrofit(snakemake.wildcards.model, corpus, initial, params.settings, params.seed)
    write_arrays(snakemake.output.vectors, words=words.cpu().numpy())
