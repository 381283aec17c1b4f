"""A T5 or BART whose decoder also reads the MPU."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import DynamicCache, EncoderDecoderCache
from transformers.modeling_outputs import BaseModelOutput

from narrate.neural.batches import Batch
from narrate.neural.mpu import MetricsProcessingUnit

STILL_GOING = 0.8  # below this share, copying the cache costs less than carrying the finished rows


class NarratorModel(nn.Module):
    def __init__(self, language: Any, *, mpu: bool) -> None:
        super().__init__()
        self.language = language
        config = language.config
        self.mpu = MetricsProcessingUnit(config.d_model, config.num_attention_heads) if mpu else None

    @property
    def device(self) -> torch.device:
        return self.language.device

    def forward(self, batch: Batch) -> Tensor:
        """The mean loss of a target token."""
        hidden, mask = self.read(batch)
        return self.language(encoder_outputs=(hidden,), attention_mask=mask, labels=batch.target, use_cache=False).loss

    def generate(self, batch: Batch, **options: Any) -> Tensor:
        """The MPU's output travels as part of the encoder's, so beams and the cache treat the two alike."""
        hidden, mask = self.read(batch)
        return self.language.generate(encoder_outputs=BaseModelOutput(hidden), attention_mask=mask, **options)

    def greedy(self, batch: Batch, banned: Tensor, most: int) -> Tensor:
        """The likeliest token that isn't banned, at each place. Unlike `generate`, it sets finished rows aside."""
        config, (hidden, mask) = self.language.config, self.read(batch)
        written = batch.source.new_full((len(hidden), most), config.pad_token_id)  # (batch, most)
        rows = torch.arange(len(hidden), device=self.device)  # (open,): where each open row is in the batch
        last, going = torch.full_like(rows, config.decoder_start_token_id), torch.ones_like(rows, dtype=torch.bool)
        cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
        for place in range(most):
            inputs = {"encoder_outputs": (hidden,), "attention_mask": mask, "decoder_input_ids": last[:, None]}
            logits = self.language(**inputs, cache=cache, use_cache=True).logits[:, -1]  # (open, vocabulary)
            last = logits.masked_fill(banned, -torch.inf).argmax(-1)
            written[rows, place] = last.where(going, config.pad_token_id)
            going &= last != config.eos_token_id
            if not len(kept := going.nonzero()[:, 0]):
                break
            if len(kept) < STILL_GOING * len(rows):
                cache.reorder_cache(kept)
                rows, last, going, hidden, mask, banned = (x[kept] for x in (rows, last, going, hidden, mask, banned))
        return written

    def read(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Everything that the decoder attends to, and its mask."""
        mask = batch.source != self.language.config.pad_token_id  # (batch, source)
        hidden = self._encode(batch.source)  # (batch, source, width)
        if self.mpu is not None and batch.table is not None:
            scores, scores_mask = self._read_tables(self.mpu, batch.table)
            hidden, mask = torch.cat([hidden, scores.to(hidden.dtype)], 1), torch.cat([mask, scores_mask], 1)
        return hidden, mask.long()

    @torch.no_grad()
    def match_mpu_to_encoder(self, batch: Batch) -> None:
        """Start the MPU's output at the encoder's scale. T5's is far below 1, and the table would drown the text."""
        if self.mpu is not None:
            self.mpu.norm.weight.fill_(self._encode(batch.source).std())

    def _encode(self, tokens: Tensor) -> Tensor:
        mask = tokens != self.language.config.pad_token_id
        return self.language.get_encoder()(input_ids=tokens, attention_mask=mask.long()).last_hidden_state

    def _read_tables(self, mpu: MetricsProcessingUnit, table: Tensor) -> tuple[Tensor, Tensor]:
        real = table != self.language.config.pad_token_id  # (batch, 3, metrics, tokens)
        filled = real.any(-1)  # (batch, 3, metrics)
        cells, places = table[filled].unique(dim=0, return_inverse=True)  # names and ratings repeat: embed each once
        encoded = self._encode(cells)  # (cells, tokens, width)
        embedded = encoded.new_zeros(*table.shape, encoded.shape[-1])  # (batch, 3, metrics, tokens, width)
        embedded[filled] = encoded[places]
        return mpu(embedded.flatten(2, 3), real.flatten(2, 3))
