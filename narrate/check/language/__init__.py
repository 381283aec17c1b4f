"""English as far as the checker needs it: text → terms → sentences → clauses with their subjects."""
