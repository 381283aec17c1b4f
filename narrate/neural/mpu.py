"""The metrics processing unit of Burton's thesis (section 3.3.3): a metric table as extra input for the decoder."""

import torch
from torch import Tensor, nn


class MetricsProcessingUnit(nn.Module):
    """Joins a table's names, values and ratings, each already embedded by the text model's encoder."""

    def __init__(self, width: int, heads: int, dropout: float = 0.1) -> None:
        super().__init__()
        self.attentions = nn.ModuleList(nn.MultiheadAttention(width, heads, batch_first=True) for _ in range(3))
        self.name_and_rating = nn.Linear(2 * width, width)
        self.value_and_rating = nn.Linear(2 * width, width)
        self.join = nn.Linear(2 * width, width)
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, embedded: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """From (batch, 3, metrics * tokens, width) and its mask, to (batch, metrics * tokens, width) and its mask."""
        # The scores embedding unit: self-attention over the names, over the values, and over the ratings.
        names, values, ratings = (
            attention(column, column, column, key_padding_mask=~real, need_weights=False)[0] * real[..., None]
            for attention, column, real in zip(self.attentions, embedded.unbind(1), mask.unbind(1), strict=True)
        )
        # The interaction module.
        rated_names = self.name_and_rating(torch.cat([names, ratings], -1)).relu() + ratings
        rated_values = self.value_and_rating(torch.cat([values, ratings], -1)).relu() + ratings
        scores = self.join(torch.cat([rated_names, rated_values], -1)) + names + values + ratings
        return self.dropout(self.norm(scores)), mask.any(1)
