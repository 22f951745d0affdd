import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel, BertTokenizer

from helpers import ontology
from suture.core.errors import SutureError
from suture.methods.biohan.embedding import transformer_vectors
from suture.text import transformer
from suture.text.transformer import encode_texts

CPU = torch.device("cpu")
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "left", "right", "kidney", "lung"]


def tiny_model(folder, seed, words=WORDS):
    torch.manual_seed(seed)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=12, num_hidden_layers=1, **sizes)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(words))
    BertTokenizer.from_pretrained(folder).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("model"), 0)


def test_vectors_are_the_masked_mean_of_a_padded_batch(model, tmp_path):
    texts = ["left kidney", "lung", "", "right left lung", "lung"]
    batch = AutoTokenizer.from_pretrained(model)(texts, padding=True, return_tensors="pt")
    mask = batch["attention_mask"][..., None]
    states = AutoModel.from_pretrained(model)(**batch).last_hidden_state.detach()
    expected = (states * mask).sum(1) / mask.sum(1)
    np.testing.assert_allclose(encode_texts(texts, model, tmp_path, CPU), expected, atol=2e-3)


def test_cached_texts_need_no_model(model, tmp_path, monkeypatch):
    first = [encode_texts([text], model, tmp_path, CPU)[0] for text in ("lung", "kidney " * 999)]
    monkeypatch.delattr(transformer, "_load")
    again = encode_texts(["lung", "kidney " * 999], model, tmp_path, CPU)
    np.testing.assert_array_equal(again, first)


def test_new_weights_in_the_same_folder_are_not_served_from_the_cache(tmp_path):
    old, new = (
        encode_texts(["lung"], tiny_model(tmp_path / "model", seed), tmp_path / "cache", CPU)
        for seed in (0, 1)
    )
    assert not np.allclose(old, new, atol=0.01)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(SutureError, match=f"cannot load the model '{tmp_path}'"):
        encode_texts(["lung"], tmp_path, tmp_path / "cache", CPU)


def test_a_folder_without_a_tokenizer_is_refused(tmp_path):
    folder = tiny_model(tmp_path / "model", 0)
    for path in (*folder.glob("tokenizer*"), folder / "vocab.txt"):
        path.unlink()
    with pytest.raises(SutureError, match="has no tokenizer"):
        encode_texts(["lung"], folder, tmp_path / "cache", CPU)


@pytest.mark.parametrize("more", [[], ["Lung"]])
def test_case_counts_for_a_cased_model_even_if_its_files_do_not_say_so(tmp_path, more):
    folder = tiny_model(tmp_path / "model", 0, WORDS + more)
    lower, capital = encode_texts(["lung", "Lung"], folder, tmp_path / "cache", CPU)
    assert np.array_equal(lower, capital) == (not more)


def test_classes_with_one_name_get_one_vector(model, tmp_path):
    source = ontology("s:", {"1": "left kidney", "2": "right lung"})
    target = ontology("t:", {"1": "Right_Lung", "2": "Left_Kidney"})
    names = transformer_vectors(source, target, model, tmp_path, CPU)
    classes = names.pooled()
    np.testing.assert_allclose(classes[:2] @ classes[2:].T, [[-1, 1], [1, -1]], atol=1e-3)


def test_a_downloaded_model_is_as_readable_as_any_new_file(model, tmp_path):
    transformer.download_model(str(model), tmp_path / "copy")
    (tmp_path / "copy/new").touch()
    assert (tmp_path / "copy/model.safetensors").exists()
    assert len({path.stat().st_mode for path in (tmp_path / "copy").iterdir()}) == 1
