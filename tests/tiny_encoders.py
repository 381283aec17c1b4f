"""Encoders of four families with a few thousand random weights, and a table of reviews that they can learn, offline."""

import string

import numpy as np
import pandas as pd
import torch
import transformers
from tokenizers import ByteLevelBPETokenizer

SENTENCE = "the a parcel box came on monday with two small parts and it was left by our door again"
FILLER = SENTENCE.split()
PLANTED = "dreadful"
WORDS = [*FILLER, PLANTED, "superb", "review", "title", "late", "noise", "shop", "north", "south"]
QUICK = {"epochs": 10, "learning_rate": 0.005}  # random weights have everything to learn
_SIZES = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}


def tiny_encoder(folder, family="distilbert"):
    """Each has room for 64 positions."""
    folder.mkdir(parents=True, exist_ok=True)
    characters = string.ascii_lowercase + string.digits + string.punctuation
    if family == "roberta":
        learner, special = ByteLevelBPETokenizer(), ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
        learner.train_from_iterator([" ".join(WORDS * 2)], min_frequency=1, special_tokens=special, show_progress=False)
        learner.save_model(str(folder))
        tokenizer = transformers.RobertaTokenizer.from_pretrained(folder)
    elif family == "deberta-v2":
        special = [(token, 0.0) for token in ("[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]")]
        pieces = [(f"▁{word}", -3.0) for word in WORDS] + [(character, -6.0) for character in characters + "▁"]
        tokenizer = transformers.DebertaV2Tokenizer(vocab=special + pieces)
    else:
        special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
        tokens = dict.fromkeys([*special, *WORDS, *characters, *(f"##{character}" for character in characters)])
        tokenizer = transformers.BertTokenizer(vocab={token: number for number, token in enumerate(tokens)})
    sizes = {"dim": 32, "n_layers": 1, "n_heads": 2, "hidden_dim": 64} if family == "distilbert" else _SIZES
    config = transformers.AutoConfig.for_model(
        family, vocab_size=len(tokenizer), max_position_embeddings=64, pad_token_id=tokenizer.pad_token_id, **sizes
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def reviews(rows=300, seed=0):
    """A parcel is returned if its review has the planted word, or if it was over a week late. The rest is noise."""
    rng = np.random.default_rng(seed)
    angry, late = rng.random(rows) < 0.3, rng.integers(0, 11, rows)
    texts = [list(rng.choice(FILLER, rng.integers(5, 9))) for _ in range(rows)]
    for words in np.array(texts, dtype=object)[angry]:
        words[rng.integers(len(words))] = PLANTED
    return pd.DataFrame(
        {
            "late": late,
            "review": [" ".join(words) + "." for words in texts],
            "noise": rng.normal(size=rows).round(1),
            "shop": rng.choice(["north", "south"], rows),
            "outcome": np.where(angry | (late > 7), "returned", "kept"),
        }
    )
