"""Fine-tuned narrators: records → prompts → a T5 or BART → candidates → checked drafts."""
