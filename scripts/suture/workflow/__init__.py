"""What the rules need before any job starts: config, sources and code digests."""
