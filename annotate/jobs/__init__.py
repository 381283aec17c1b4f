"""Background jobs: the queue, the runner, and one module for each kind of work."""
