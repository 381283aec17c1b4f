"""A T5 and a BART with a few thousand random weights, and tokenizers made on the spot, for tests that run offline."""

import string

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    BartTokenizer,
    T5Config,
    T5ForConditionalGeneration,
    T5Tokenizer,
)

WORDS = """a about accuracy against all also an and are as at attribution be but by case cases chance class classes
classifier confident correct decision effect evidence favour feature features for from has high in influence is it its
label least less likely little low main model moderate more most negative no not of on only other positive precision
predicted prediction predicts probability pushed recall right rows score scores so strong strongest supports than that
the The this This to toward value values was were which while with"""


def tiny_t5(folder):
    """Like the real one, it has no token for `<`, `{`, `~` or CJK."""
    characters = [character for character in string.printable[:94] + "▁“”’" if character not in "<{}~"]
    pieces = [(f"▁{word}", -3.0) for word in WORDS.split()] + [(character, -6.0) for character in characters]
    pieces += [(f"▁{number}", -4.0) for number in range(101)]
    tokenizer = T5Tokenizer(vocab=[("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *pieces], extra_ids=0)
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 1, "num_heads": 4}
    config = T5Config(vocab_size=len(tokenizer), decoder_start_token_id=0, dropout_rate=0.01, **sizes)
    return _save(T5ForConditionalGeneration, config, tokenizer, folder)


def tiny_bart(folder):
    learner = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    learner.train_from_iterator([" ".join(WORDS.split())], min_frequency=1, special_tokens=special, show_progress=False)
    folder.mkdir(parents=True, exist_ok=True)
    learner.save_model(str(folder))
    tokenizer = BartTokenizer.from_pretrained(folder)
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    config = BartConfig(
        vocab_size=len(tokenizer),
        d_model=32,
        init_std=0.1,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    return _save(BartForConditionalGeneration, config, tokenizer, folder)


def _save(family, config, tokenizer, folder):
    torch.manual_seed(0)
    family(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
