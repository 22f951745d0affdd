"""Finding, downloading and keeping the files that a config names."""
