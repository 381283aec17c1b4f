"""Datasets: narrations frozen into train, validation and test splits, with a card."""
