"""Words: the checker, narrators, questions, datasets, training and scores."""
