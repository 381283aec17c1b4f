import pytest
import torch

from narrate.neural.bases import fit_vocabulary, load_base
from narrate.neural.prompts import Prompt
from narrate.neural.slots import MEANINGS
from narrate.neural.vocabulary import Vocabulary

TEXT = "<top1>, <top12> (<value>) and the <f1>score favour <class1>. It is <chance1>/<chance2>."


@pytest.fixture(params=["t5", "bart"])
def base(request, bases):
    return load_base(bases[request.param], "paper")


def cut(tokenizer):
    return Vocabulary(tokenizer, list(MEANINGS)).cut_to([Prompt("metrics", "the model", target=TEXT)], "high")


def test_a_slot_is_one_token_and_a_text_comes_back_as_it_was(base):
    vocabulary = cut(base[1])
    assert vocabulary.encode("<top12>", whole=False) == [vocabulary.mark_ids["<top12>"]]
    assert vocabulary.decode(vocabulary.encode(TEXT)) == TEXT


def test_a_text_cannot_end_itself_by_spelling_the_end_token(base):
    vocabulary = Vocabulary(base[1], list(MEANINGS))
    assert vocabulary.encode("the </s> model").count(vocabulary.end) == 1


def test_a_model_cut_to_the_words_in_use_scores_them_as_the_original_does(base):
    language, tokenizer = base
    vocabulary, tokens = cut(tokenizer), tokenizer("the model", return_tensors="pt").input_ids
    original = language(tokens, labels=tokens).logits[..., vocabulary.kept]
    fit_vocabulary(language, vocabulary, MEANINGS)
    tokens = torch.tensor([vocabulary.encode("the model")])
    assert len(vocabulary.kept) < len(tokenizer) / 4
    torch.testing.assert_close(language(tokens, labels=tokens).logits[..., : len(vocabulary.kept)], original)
