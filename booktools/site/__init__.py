"""The Sphinx extensions that ``_config.yml`` lists, and the files that they use."""
