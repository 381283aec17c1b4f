"""What stands before every page and endpoint. The settings name these."""
