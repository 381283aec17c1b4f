"""A T5 or BART whose decoder also reads the MPU."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutput

from narrate.neural.batches import Batch
from narrate.neural.mpu import MetricsProcessingUnit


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
