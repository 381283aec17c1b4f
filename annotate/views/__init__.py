"""The pages of annotators, reviewers and managers. Each validates, calls the workflow, and renders."""
