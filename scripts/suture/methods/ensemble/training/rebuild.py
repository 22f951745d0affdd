"""From the `scorer` section of a config to the models that ship, in three steps.

The judge and the trees learn under word vectors that have seen only half of the classes, since
the names that users bring are partly new too.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self

import torch
import transformers

from suture.core.files import StrPath
from suture.core.progress import progress
from suture.core.training import deterministic
from suture.methods.ensemble.judge import Judge
from suture.methods.ensemble.models import Models
from suture.methods.ensemble.swaps import Swaps
from suture.methods.ensemble.training import pretraining
from suture.methods.ensemble.training.examples import list_example, make_example
from suture.methods.ensemble.training.fitting import Prepared, fit_broader, fit_exact, prepare
from suture.methods.ensemble.training.judge import PairSource, train_judge
from suture.methods.ensemble.training.swaps import MinedEdits, swaps_of, with_kind_words
from suture.methods.ensemble.training.variants import without_synonyms
from suture.methods.ensemble.trees import Trees
from suture.ontology.model import Ontology
from suture.text.pretrained import Pretrained
from suture.text.transformer import encode_texts

ROLES = ("source", "target", "through", "split")


@dataclass
class Training:
    settings: Mapping[str, Any]
    ontologies: dict[str, Ontology]

    @classmethod
    def load(cls, settings: Mapping[str, Any], folders: Mapping[str, StrPath]) -> Self:
        ontologies = {
            name: Ontology.load(path).without_properties() for name, path in folders.items()
        }
        bare = {name: without_synonyms(ontologies[name]) for name in settings["labels_only"]}
        return cls(settings, ontologies | bare)

    @cached_property
    def with_synonyms(self) -> dict[str, Ontology]:
        return {n: o for n, o in self.ontologies.items() if n not in self.settings["labels_only"]}

    def word_vectors(
        self, general_model: StrPath | None, cache: StrPath, device: torch.device
    ) -> tuple[Pretrained, Pretrained]:
        """Those trained on half of the classes, and those trained further on all."""
        general = []
        if general_model:
            general = [*transformers.AutoTokenizer.from_pretrained(general_model).get_vocab()]
        words = pretraining.vocabulary_of(
            [*self.ontologies.values()], [*filter(str.isalpha, general)]
        )
        meanings = encode_texts(words, general_model, cache, device) if general_model else None
        first, ontologies = (
            pretraining.first_vectors(words, meanings),
            [*self.with_synonyms.values()],
        )
        on_half = pretraining.trained_on(first, [*map(pretraining.half, ontologies)], seed=0)
        return on_half, pretraining.trained_on(on_half, ontologies, seed=1)

    def judge(self, words: Pretrained, device: torch.device) -> Judge:
        pairs = self._pairs(words, 0).draw(self.settings["judge_pairs"])
        with deterministic(device):
            return train_judge(pairs, words, device)

    def examples(self, models: Models) -> tuple[list[Prepared], Swaps]:
        """The examples for the trees, and the word swaps of all the ontologies."""
        pairs = self._pairs(models.words, 1)
        mined = {name: MinedEdits(ontology) for name, ontology in self.with_synonyms.items()}

        @cache
        def swaps_without(own: frozenset[str]) -> Swaps:
            others = (edits for name, edits in mined.items() if name not in own)
            return with_kind_words(swaps_of(others), pairs.contained)

        prepared = []
        for seed, recipe in enumerate(progress(self.settings["examples"], "preparing examples")):
            # Users' ontologies are not among those mined, so an example's own may not be either.
            swaps = swaps_without(frozenset(recipe[role] for role in ROLES if role in recipe))
            if "look_alikes" in recipe:
                example = list_example(pairs.draw(recipe["look_alikes"]), swaps, seed)
            else:
                example = make_example(recipe, self.ontologies, swaps, seed)
            prepared.append(prepare(example, models, seed))
        return prepared, swaps_without(frozenset())

    def trees(self, words: Pretrained, judge: Judge) -> tuple[Trees, Swaps]:
        trees = Trees()
        examples, swaps = self.examples(Models(words, judge, trees))
        fit_broader(trees, examples, fit_exact(trees, examples))
        return trees, swaps

    def _pairs(self, words: Pretrained, seed: int) -> PairSource:
        every = [*self.ontologies.values()]
        findings = [self.ontologies[name] for name in self.settings["findings"]] or every
        return PairSource(every, findings, words, seed)
