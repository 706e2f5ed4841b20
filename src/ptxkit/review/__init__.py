"""`check` and `lint` as a project runs them on its files: settings, baselines and formats."""
