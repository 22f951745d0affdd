"""One reader for each family of syntaxes. Each fills a `Facts`."""
