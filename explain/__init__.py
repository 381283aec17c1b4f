"""Numbers: cases, tables, classifiers, metrics, attributions and partial dependence."""
