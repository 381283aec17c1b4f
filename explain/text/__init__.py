"""Models that read text and a table together, and their explanations, word by word and column by column.

Nothing is imported here, so that forms and --help can read `settings` without loading torch.
"""
