"""The REST API. Its views validate, call the workflow, and serialise."""
