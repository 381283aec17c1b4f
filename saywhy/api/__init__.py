"""The verbs that `import saywhy` offers, and what they return."""
