from safetensors.torch import load_file

from suture.cost import measured
from suture.frames import write_frame
from suture.job import job
from suture.models.bags import Bags
from suture.models.corpus import Corpus
from suture.models.marriage import contenders_of

with job(snakemake.log[0]), measured(snakemake.output.cost):
    corpus, space = Corpus.load(snakemake.input.corpus), snakemake.wildcards.space
    vectors = load_file(snakemake.input.vectors)[space]
    units = vectors if space == "codes" else Bags.of(corpus).units(vectors)
    write_frame(snakemake.output.contenders, contenders_of(corpus.names, units))
