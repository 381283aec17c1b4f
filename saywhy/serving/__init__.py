"""The processes that serve the app: the web server, the workers, and `saywhy run`, which keeps them together."""
