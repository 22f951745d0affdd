from safetensors.torch import load_file

from suture.cost import measured
from suture.job import job
from suture.models.autoencoder import train_autoencoder
from suture.models.bags import Bags
from suture.models.corpus import Corpus, write_arrays
from suture.models.device import claim_device

with (
    job(snakemake.log[0]),
    claim_device(snakemake.resources.gpu) as device,
    measured(snakemake.output.cost),
):
    corpus, params = Corpus.load(snakemake.input.corpus), snakemake.params
    phrases = Bags.of(corpus).means(load_file(snakemake.input.vectors)["words"].to(device))
    model = train_autoencoder(phrases, corpus.pairs, params.settings, params.seed)
    arrays = model.state_dict() | {"codes": model.unit_codes(phrases)}
    write_arrays(snakemake.output.codes, **{k: array.cpu().numpy() for k, array in arrays.items()})
